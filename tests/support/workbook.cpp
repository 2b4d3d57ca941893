#include "tests/support/workbook.hpp"

#include <cstdint>

#include <boost/crc.hpp>
#include <fmt/format.h>

#include "sim/base/text.hpp"

namespace perksim {
namespace {

std::string little_endian(std::uint64_t number, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(number >> (8 * i));
  return text;
}

/// The flags, method and time; the checksum and sizes; the lengths of the name and the extra
/// fields.
std::string zip_header(const NamedTexts::value_type& part, std::uint64_t size, std::size_t extra) {
  boost::crc_32_type crc;
  crc.process_bytes(part.second.data(), part.second.size());
  return little_endian(20, 2) + little_endian(0, 8) + little_endian(crc.checksum(), 4) +
         little_endian(size, 4) + little_endian(size, 4) + little_endian(part.first.size(), 2) +
         little_endian(extra, 2);
}

std::string zip64_end(std::size_t count, std::size_t size, std::size_t start) {
  return "PK\6\6" + little_endian(44, 8) + little_endian(45, 2) + little_endian(45, 2) +
         little_endian(0, 8) + little_endian(count, 8) + little_endian(count, 8) +
         little_endian(size, 8) + little_endian(start, 8) + "PK\6\7" + little_endian(0, 4) +
         little_endian(start + size, 8) + little_endian(1, 4);
}

}  // namespace

std::string zip_of(const NamedTexts& parts, bool is_zip64) {
  const auto narrow = [&](std::uint64_t number) { return is_zip64 ? ~std::uint64_t{0} : number; };
  std::string body;
  std::string directory;
  for (const auto& part : parts) {
    const std::size_t size = part.second.size();
    const std::string extra =
        !is_zip64 ? ""
                  : fmt::format("{0}{1}{2}{2}{3}", little_endian(1, 2), little_endian(24, 2),
                                little_endian(size, 8), little_endian(body.size(), 8));
    directory += fmt::format("PK\1\2{}{}{}{}{}{}", little_endian(20, 2),
                             zip_header(part, narrow(size), extra.size()), std::string(10, '\0'),
                             little_endian(narrow(body.size()), 4), part.first, extra);
    body += fmt::format("PK\3\4{}{}{}", zip_header(part, size, 0), part.first, part.second);
  }
  const std::string count = little_endian(narrow(parts.size()), 2);
  return body + directory +
         (is_zip64 ? zip64_end(parts.size(), directory.size(), body.size()) : "") + "PK\5\6" +
         little_endian(0, 4) + count + count + little_endian(narrow(directory.size()), 4) +
         little_endian(narrow(body.size()), 4) + little_endian(0, 2);
}

std::string workbook_of(const NamedTexts& sheets, const std::string& shared,
                        const std::string& styles, const std::string& settings) {
  NamedTexts parts{{"xl/strings.xml", "<sst>" + shared + "</sst>"}};
  std::string listed;
  std::string links = R"(<Relationship Id="s" Type="x/sharedStrings" Target="strings.xml"/>)";
  for (const auto& sheet : sheets) {
    const std::size_t number = parts.size();
    listed += fmt::format(R"(<sheet name="{}" r:id="r{}"/>)", sheet.first, number);
    links +=
        fmt::format(R"(<Relationship Id="r{0}" Type="x/worksheet" Target="{0}.xml"/>)", number);
    parts.emplace_back(fmt::format("xl/{}.xml", number),
                       "<worksheet><sheetData>" + sheet.second + "</sheetData></worksheet>");
  }
  links += R"(<Relationship Id="f" Type="x/styles" Target="styles.xml"/>)";
  parts.emplace_back("xl/styles.xml", "<styleSheet>" + styles + "</styleSheet>");
  parts.emplace_back("xl/workbook.xml",
                     "<workbook><sheets>" + listed + "</sheets>" + settings + "</workbook>");
  parts.emplace_back("xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
  return zip_of(parts);
}

std::string styles_of(const std::vector<std::string>& formats) {
  std::string codes;
  std::string styles;
  std::size_t next_id = 164;
  for (const std::string& format : formats) {
    const bool is_built_in = format.starts_with('=');
    const std::string id = is_built_in ? format.substr(1) : std::to_string(next_id++);
    if (!is_built_in) codes += fmt::format("<numFmt numFmtId='{}' formatCode='{}'/>", id, format);
    styles += fmt::format("<xf numFmtId='{}'/>", id);
  }
  return "<numFmts>" + codes + "</numFmts><cellXfs>" + styles + "</cellXfs>";
}

std::string merges_of(const std::string& ranges) {
  std::string merges;
  for (const std::string& range : split(ranges, ' '))
    merges += fmt::format("<mergeCell ref='{}'/>", range);
  return "<mergeCells>" + merges + "</mergeCells>";
}

std::string sheet_rows(const std::vector<std::string>& lines) {
  std::string rows;
  for (const std::string& line : lines) {
    rows += "<row>";
    for (const std::string& cell : split(line, ',')) {
      rows += cell.starts_with('<')
                  ? cell
                  : fmt::format(R"(<c t="inlineStr"><is><t>{}</t></is></c>)", cell);
    }
    rows += "</row>";
  }
  return rows;
}

}  // namespace perksim
