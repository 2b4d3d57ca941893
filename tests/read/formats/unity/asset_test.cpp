#include <boost/test/unit_test.hpp>

#include "tests/read/formats/unity/unity_files.hpp"
#include "tests/support/memory_storage.hpp"
#include "tests/support/refusal.hpp"

BOOST_AUTO_TEST_SUITE(reading_unity_assets)

using namespace perksim;
using namespace perksim::unity;

BOOST_AUTO_TEST_CASE(fields_are_named_as_in_the_inspector_unless_they_clash) {
  BOOST_TEST(
      asset_outcome(asset_text("  m_Rank: 1\n  <Cost>k__BackingField: 2\n  _id: a\n  id: b\n"
                               "  _mask:\n    serializedVersion: 2\n    m_Name: c\n"
                               "  _x: 1\n  _x: 2\n")) ==
      R"({"Rank": 1, "Cost": 2, "_id": "a", "id": "b", "mask": {"Name": "c"}, "x": 1, "x": 2})");
}

BOOST_AUTO_TEST_CASE(a_value_is_a_number_a_list_of_numbers_or_text) {
  const Files cases{{"-2.5", "-2.5"},
                    {"", "null"},
                    {"true", R"("true")"},
                    {"007", R"("007")"},
                    {"12e3", R"("12e3")"},
                    {"10000000", "10000000"},
                    {"2500000000000000", "2500000000000000"},
                    {"01000000", "[1]"},
                    {"1e000000", "[30]"},
                    {"0a00000014000000", "[10, 20]"},
                    {"1400000028000000", "[20, 40]"},
                    {"ffffffff002d3101", "[-1, 20000000]"},
                    {"9f3a61bc", R"("9f3a61bc")"},
                    {"12345678901234567890123456789012", R"("12345678901234567890123456789012")"},
                    {"Item #2's", R"("Item #2's")"},
                    {"*star\n    \"on\"", R"("*star \"on\"")"},
                    {"-", R"("-")"},
                    {"'one\n\ntwo: it''s\n'", R"("one\ntwo: it's ")"},
                    {R"("\uD83D\uDE00 \uD83D \\uD83D")", R"("😀 � \\uD83D")"},
                    {"\n    : Any", R"({"": "Any"})"},
                    {"\n    keys: 0100000010000000\n    values:\n    - a\n    - {fileID: 0}",
                     R"({"1": "a", "16": null})"}};
  for (const auto& each : cases) {
    const std::string text = asset_text("  a: " + each.first + "\n  b: 1\n");
    std::string with_crlf;
    for (const char c : text) with_crlf += c == '\n' ? "\r\n" : std::string(1, c);
    BOOST_TEST(asset_outcome(text) == "{\"a\": " + each.second + ", \"b\": 1}");
    BOOST_TEST(asset_outcome(with_crlf) == asset_outcome(text));
  }
}

BOOST_AUTO_TEST_CASE(places_hold_after_text_that_was_rewritten) {
  const std::string text = asset_text(
      "  a: \"é\\uD83D\\uDE00\"\n  b: #1\n  c: 0100000002000000\n"
      "  d: {fileID: 11400000, guid: bb, type: 2}\n");
  const Document document = content_of({{"A.asset", text}}, "A.asset").tree.value();
  std::vector<std::string> written;
  for (const Token& token : document.tokens)
    written.push_back(text.substr(token.offset, token.length));
  BOOST_TEST(
      join(written, "|") ==
      "--- !u!114 &11400000|a|\"é\\uD83D\\uDE00\"|b|#1|c|0100000002000000|01000000|02000000|d|{");
}

BOOST_AUTO_TEST_CASE(only_pointers_to_data_are_references) {
  const Files others{{"g/Assets/x/P.prefab.meta", meta_text("cc")},
                     {"g/Assets/B.asset.meta", meta_text("bb")},
                     {"g/Assets/sheet.png.meta", meta_text("dd")}};
  const std::string text = asset_text(R"(  none: {fileID: 0}
  icon: {fileID: 21300000, guid: ee, type: 3}
  all:
  - {fileID: 0}
  - {fileID: 11400000, guid: bb, type: 2}
  - {fileID: -77, guid: bb, type: 2}
  - {fileID: 123456789012, guid: cc,
      type: 3}
  - {fileID: 123456789012, guid: dd, type: 3}
  - {fileID: 123456789012, guid: deleted, type: 3}
  - {fileID: 10905, guid: 0000000000000000f000000000000000, type: 0}
  - {fileID: 5}
)");
  BOOST_TEST(
      asset_outcome(text, others) ==
      R"({"none": null, "icon": null, "all": ["@bb", "@bb:-77", "@cc", "@deleted", "@aa:5"]})");
  const MemoryStorage storage(others);
  ProjectFiles project(storage);
  BOOST_TEST(unity_asset_named(project, "g/Assets/y/A.asset", "cc").value_or("") == "P");
  BOOST_TEST(!unity_asset_named(project, "g/Assets/y/A.asset", "dd").has_value());
}

BOOST_AUTO_TEST_CASE(the_meta_file_gives_the_anchor) {
  const std::string text = asset_text("  a: {fileID: 11400000, guid: bb, type: 2}\n");
  const FileContent content =
      content_of({{"A.asset", text}, {"A.asset.meta", meta_text("12")}}, "A.asset");
  const std::vector<Anchor> anchors = content.tree.value().anchors;
  BOOST_TEST_REQUIRE(anchors.size() == 1U);
  BOOST_TEST(anchors[0].reference.target + " " + anchors[0].reference.name == "12 A");
  BOOST_TEST(content.type_name == "5c");
  BOOST_TEST(content.notes.empty());

  const FileContent alone = parse_unity({std::make_shared<SourceFile>("A.asset", text), {}, {}});
  BOOST_TEST(alone.tree.value().anchors.empty());
  BOOST_TEST(join(alone.notes, "") ==
             "no .meta file was found, so other files cannot name this one");
  BOOST_TEST(content_of({{"A.asset", asset_text("  a: 1\n")}}, "A.asset").notes.empty());
}

BOOST_AUTO_TEST_CASE(sub_assets_are_written_once) {
  const std::string text =
      file_header + script_text(-1, "  next: {fileID: 2}\n  graph: {fileID: 11400000}\n", "One") +
      script_text(11400000, "  start: {fileID: 2}\n  nodes:\n  - {fileID: -1}\n  - {fileID: 2}\n") +
      script_text(2, "  _name: Own\n  needs:\n  - {fileID: -1}\n", "Two") +
      script_text(3, "", "Three");
  BOOST_TEST(asset_outcome(text) ==
             R"({"start": "@aa:2", "nodes": [{"name": "One", "next": "@aa:2", "graph": "@aa"}, )"
             R"({"name": "Own", "needs": ["@aa:-1"]}], "subAssets": [{"name": "Three"}]})");
}

BOOST_AUTO_TEST_CASE(managed_objects_are_in_place) {
  BOOST_TEST(asset_outcome(asset_text(R"(  all:
  - rid: 7
  - rid: -2
  references:
    version: 2
    RefIds:
    - rid: -2
      type: {class: , ns: , asm: }
    - rid: 7
      type: {class: Burn, ns: , asm: Game}
      data:
        self:
          rid: 7
)")) == R"({"all": [{"self": "@aa:11400000:7"}]})");
  BOOST_TEST(asset_outcome(asset_text(R"(  effect:
    id: 1
  references:
    version: 1
    00000000:
      type: {class: , ns: , asm: }
    00000001:
      type: {class: Burn, ns: , asm: Game}
      data:
        _damage: 3
)")) == R"({"effect": {"damage": 3}})");
}

BOOST_AUTO_TEST_CASE(data_that_odin_keeps_is_noted) {
  const std::string text =
      asset_text("  serializationData:\n    SerializationNodes:\n    - Name: a\n");
  BOOST_TEST(content_of({{"A.asset", text}}, "A.asset").unread_part.find("Odin") !=
             std::string::npos);
}

BOOST_AUTO_TEST_CASE(a_broken_file_is_refused_at_its_place) {
  const Files cases{
      {"", "1:1 the file holds no Unity object as text"},
      {"%YAML 1.1\r--- !u!114 &1\r", "1:1 the lines of this file end in CR alone, unlike Unity's"},
      {file_header + "--- !u!114 &x\n", "3:1 this is not the header of a Unity object"},
      {file_header + "--- !u!114 &1\nMonoBehaviour:\n",
       "3:1 this object has no class name with fields below it"},
      {asset_text("cost: 1\n"), "9:1 this key is not indented like its object's others"},
      {asset_text("  a: 1\n    b: 2\n"), "10:6 this colon is inside a value"},
      {asset_text("  a: \"x\n"), "9:6 this text has no closing quote"},
      {asset_text(script_text(11400000, "")), "9:1 an object above has the same id as this one"}};
  for (const auto& each : cases) BOOST_TEST(asset_outcome(each.first) == each.second);
  BOOST_TEST(
      refusal_of([] {
        content_of({{"A.asset", std::string(20, '\0')}}, "A.asset");
      }) ==
      "A.asset:1: this Unity file is binary | in Unity, set Project Settings > Editor > Asset "
      "Serialization to Force Text");
}

BOOST_AUTO_TEST_CASE(an_object_has_a_limit_on_its_fields) {
  std::string fields;
  for (int i = 0; i < 100'000; ++i) fields += "  a: 1\n";
  BOOST_TEST(asset_outcome(asset_text(fields)) ==
             "5:3 this object is past the limit of 100,000 fields");
}

BOOST_AUTO_TEST_CASE(objects_of_the_engine_are_not_parsed) {
  const std::string mesh = file_header + "--- !u!43 &4300000\nMesh:\n  m_ObjectHideFlags: [\n";
  BOOST_TEST(asset_outcome(mesh) == "{}");
  BOOST_TEST(looks_like_unity(mesh));
  BOOST_TEST(!looks_like_unity("%YAML 1.1\n---\na: 1"));
  BOOST_TEST(!has_script_data(mesh));
  BOOST_TEST(has_script_data(asset_text("")));
  BOOST_TEST(has_script_data(file_header), "a file that was cut off may have had some");
}

BOOST_AUTO_TEST_SUITE_END()
