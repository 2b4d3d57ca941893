#include "tests/support/workbook.hpp"

#include <cstdint>

#include <boost/crc.hpp>
#include <fmt/core.h>

#include "sim/base/text.hpp"

namespace perksim {
namespace {

std::string little_endian(std::uint64_t number, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(number >> (8 * i));
  return text;
}

}  // namespace

std::string zip_of(const NamedTexts& parts) {
  std::string body;
  std::string directory;
  for (const auto& part : parts) {
    boost::crc_32_type crc;
    crc.process_bytes(part.second.data(), part.second.size());
    const std::string size = little_endian(part.second.size(), 4);
    // The version needed; flags, method and time; checksum and sizes; the name's length.
    const std::string header = fmt::format("{}{}{}{}{}{}", little_endian(20, 2),
                                           little_endian(0, 8), little_endian(crc.checksum(), 4),
                                           size, size, little_endian(part.first.size(), 4));
    directory += fmt::format("PK\1\2{}{}{}{}{}", little_endian(20, 2), header,
                             std::string(10, '\0'), little_endian(body.size(), 4), part.first);
    body += fmt::format("PK\3\4{}{}{}", header, part.first, part.second);
  }
  return body + directory + "PK\5\6" + little_endian(0, 4) + little_endian(parts.size(), 2) +
         little_endian(parts.size(), 2) + little_endian(directory.size(), 4) +
         little_endian(body.size(), 4) + little_endian(0, 2);
}

std::string workbook_of(const NamedTexts& sheets, const std::string& shared) {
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
  parts.emplace_back("xl/workbook.xml", "<workbook><sheets>" + listed + "</sheets></workbook>");
  parts.emplace_back("xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
  return zip_of(parts);
}

std::string sheet_rows(const std::vector<std::string>& lines) {
  std::string rows;
  for (const std::string& line : lines) {
    rows += "<row>";
    for (const std::string& cell : split(line, ',')) {
      rows += fmt::format(R"(<c t="inlineStr"><is><t>{}</t></is></c>)", cell);
    }
    rows += "</row>";
  }
  return rows;
}

}  // namespace perksim
