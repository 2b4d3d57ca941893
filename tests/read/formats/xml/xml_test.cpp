#include "sim/read/formats/xml.hpp"

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/read/formats/parse_error.hpp"

BOOST_AUTO_TEST_SUITE(reading_xml)

using namespace perksim;

namespace {

FileContent xml_content(const std::string& text) {
  return parse_xml({std::make_shared<SourceFile>("a.xml", text), {}, {}});
}

/// The tree as JSON, or the place and the message of the refusal.
std::string xml_outcome(const std::string& text) {
  try {
    return to_json(to_value(Node(xml_content(text).tree.value())));
  } catch (const ParseError& error) {
    return fmt::format("{}:{} {}", error.place().line(), error.place().column(), error.message());
  }
}

void check_xml(const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& each : cases) BOOST_TEST(xml_outcome(each.first) == each.second);
}

std::string xml_times(const std::string& piece, std::size_t count) {
  std::string text;
  while (count-- > 0) text += piece;
  return text;
}

}  // namespace

BOOST_AUTO_TEST_CASE(attributes_and_elements_are_members_alike) {
  const std::string text =
      R"(<?xml version="1.0" encoding="utf-16"?><g:Card xmlns="u" xmlns:g="v" xsi:type="T" id="a")"
      R"( xmlns:i="http://www.w3.org/2001/XMLSchema-instance"><g:cost unit="xp"> 3 </g:cost>)"
      R"(<icon i:nil="true"/><text><![CDATA[a]]><!-- b --> <![CDATA[<&amp;>]]></text></g:Card>)";
  BOOST_TEST(xml_content(text).type_name == "Card");
  BOOST_TEST(
      xml_outcome(text) ==
      R"({"id": "a", "cost": {"unit": "xp", "value": 3}, "icon": null, "text": "a <&amp;>"})");
  check_xml({
      {R"(<r a="-2.5" b="007" c="True" d="" e="12e3" f="1." g="A & B &#233;&#x41;&lt;"/>)",
       R"({"a": -2.5, "b": "007", "c": true, "d": null, "e": "12e3", "f": "1.", "g": "A & B éA<"})"},
      {R"(<r a="1" a="2"><a>3</a></r>)", R"({"a": 1, "a": 2, "a": 3})"},
      {"<r a='x\r\ny'>p\r\nq</r>", R"({"a": "x y", "value": "p\nq"})"},
      {"<r/>", "{}"},
  });
}

BOOST_AUTO_TEST_CASE(an_element_has_one_shape_throughout_a_file) {
  check_xml({
      {"<r><a><li>x</li></a></r>", R"({"a": ["x"]})"},
      {"<r><u><t>a</t><n>1</n><t>b</t></u><u><t>c</t></u></r>",
       R"({"u": [{"t": ["a", "b"], "n": 1}, {"t": ["c"]}]})"},
      {"<r><u><in><id>a</id><id>b</id></in></u><u><in><id>c</id></in><out><id>d</id></out></u></r>",
       R"({"u": [{"in": ["a", "b"]}, {"in": ["c"], "out": ["d"]}]})"},
      {"<r><abilities><ability id='a'/></abilities><x><string>a</string></x></r>",
       R"({"abilities": [{"id": "a"}], "x": ["a"]})"},
      {"<r n='1'><cost><gold>5</gold></cost><x/></r>",
       R"({"n": 1, "cost": {"gold": 5}, "x": null})"},
      {"<r n='1'><tags mode='any'><tag>a</tag></tags></r>",
       R"({"n": 1, "tags": [{"mode": "any", "tag": ["a"]}]})"},
  });
}

BOOST_AUTO_TEST_CASE(the_root_is_an_object_and_a_lone_record_in_it_is_a_list) {
  check_xml({
      {"<Defs><Def><n>a</n></Def></Defs>", R"({"Def": [{"n": "a"}]})"},
      {"<Defs><Def><n>a</n></Def><Def><n>b</n></Def></Defs>",
       R"({"Def": [{"n": "a"}, {"n": "b"}]})"},
      {"<Defs><Def n='a'/><Tab n='b'/></Defs>", R"({"Def": [{"n": "a"}], "Tab": [{"n": "b"}]})"},
      {"<cards version='2'><card n='a'/></cards>", R"({"version": 2, "card": [{"n": "a"}]})"},
      {"<r><li>a</li></r>", R"({"li": ["a"]})"},
  });
}

BOOST_AUTO_TEST_CASE(properties_are_members_by_name_but_other_tags_are_kept) {
  BOOST_TEST(
      xml_outcome(R"(<r><property name="cost" value="3" type="int"/><param name="id">a</param>)"
                  R"(<property name="in"><li>b</li></property><needs name="c" value="2"/>)"
                  R"(<property name="cost" value="4"/></r>)") ==
      R"({"cost": 3, "id": "a", "in": ["b"], "needs": {"name": "c", "value": 2}, "cost": 4})");
}

BOOST_AUTO_TEST_CASE(members_are_inherited_and_abstract_elements_are_left_out) {
  const std::string text = R"(<Defs>
    <D ParentName="Mid"><defName>a</defName><in><li>y</li></in><at><x>2</x></at></D>
    <D Name="Top" Abstract="True"><cost>1</cost><in><li>x</li></in><at><x>0</x><y>0</y></at></D>
    <D Name="Mid" ParentName="Top" Abstract="True"><cost>5</cost></D>
    <D Name="B" ParentName="Top"><defName>b</defName><in Inherit="False"><li>z</li></in></D>
  </Defs>)";
  BOOST_TEST(xml_outcome(text) ==
             R"({"D": [{"defName": "a", "in": ["x", "y"], "at": {"x": 2, "y": 0}, "cost": 5}, )"
             R"({"defName": "b", "in": ["z"], "cost": 1, "at": {"x": 0, "y": 0}}]})");
  BOOST_TEST(xml_content(text).missing_defaults == "");
  BOOST_TEST(xml_content("<Defs><D ParentName='X'/></Defs>").missing_defaults ==
             R"(its parent "X" is not in this file)");
  check_xml({
      {"<r><us><u Name='A' Abstract='true' n='1'/><u Name='B' ParentName='A'/></us></r>",
       R"({"us": [{"Name": "B", "n": 1}]})"},
      {"<tree><s Name='A'/><s Name='B' ParentName='A'/></tree>",
       R"({"s": [{"Name": "A"}, {"Name": "B", "ParentName": "A"}]})"},
      {"<Defs><D Name='A' ParentName='A'/></Defs>", "1:30 this element inherits from itself"},
      {"<Defs><D ParentName='A'/><D Name='A'/><D Name='A'/></Defs>",
       R"(1:21 several elements have the Name "A")"},
  });
}

BOOST_AUTO_TEST_CASE(only_entities_of_plain_text_in_the_file_are_expanded) {
  check_xml({
      {R"(<!DOCTYPE r SYSTEM "r.dtd" [<!-- ' --><!ENTITY a "1"><!ENTITY b '&a;0'>]><r n="&b;">&a;</r>)",
       R"({"n": 10, "value": 1})"},
      {"<r>&nbsp;</r>", R"(1:4 the entity "&nbsp;" is not declared in this file)"},
      {"<r>&#0;</r>", R"(1:4 the entity "&#0;" is not a character)"},
      {R"(<!DOCTYPE r [<!ENTITY a "&a;">]><r>&a;</r>)", R"(1:26 the entity "&a;" holds itself)"},
      {R"(<!DOCTYPE r [<!ENTITY a "<b/>">]><r>&a;</r>)",
       R"(1:37 the entity "&a;" holds markup, and only plain text is read from one)"},
      {R"(<!DOCTYPE r [<!ENTITY a SYSTEM "a.xml">]><r/>)",
       R"(1:23 the entity "a" is in another file, which is not read)"},
      {R"(<!DOCTYPE r [<!ENTITY % a "b">]><r/>)", R"(1:25 the parameter entity "a" is not read)"},
      {R"(<!DOCTYPE r [<!ATTLIST r n CDATA "1">]><r/>)",
       "1:35 the DOCTYPE gives an attribute a default, which is not read"},
  });
}

BOOST_AUTO_TEST_CASE(spans_are_in_bytes) {
  const std::string text =
      "<r é='&lt;\r\n'>\r\n<x:a>\r\n 火 &amp;\r\nb\r\n</x:a><c/><prop name='d' value='1'/>"
      "<e><![CDATA[2]]></e></r>";
  const Document document = xml_content(text).tree.value();
  std::string spans;
  for (const Token& token : document.tokens) spans += text.substr(token.offset, token.length) + "|";
  BOOST_TEST(spans == "r|é|'&lt;\r\n'|x:a|火 &amp;\r\nb|c|c|'d'|'1'|e|2|");
}

BOOST_AUTO_TEST_CASE(each_syntax_error_is_named_at_its_own_place) {
  check_xml({
      {"<r>\n<a>1\n</r>", "2:2 <a> is never closed"},
      {"<r><a>1</A></r>", "1:10 found </A> where </a> belongs"},
      {"<r/></r>", "1:7 </r> closes nothing"},
      {"<r><a>1", "1:5 the file ends before <a> is closed"},
      {"<r><a b", "1:5 the file ends inside this tag"},
      {"<r><a <b/></r>", "1:5 this tag does not end where it should"},
      {"<r a=1/>", R"(1:4 the attribute "a" has no value in quotes)"},
      {"<r a='1 b='c'/>", "1:6 this value lacks its closing quote, or a space after it"},
      {"<r>1 < 2</r>", "1:6 this < starts no tag"},
      {"<r><1/></r>", "1:5 this tag is not written as XML asks"},
      {"<r><!-- </r>", "1:4 this comment never ends"},
      {"<a/><b/>", "1:6 <b> stands after the end of the outermost element"},
      {"<a/>b", "1:5 there is text outside the outermost element"},
      {"<!-- none -->", "1:1 the file holds no XML element"},
      {std::string("<r/>\0", 5), "1:5 the file holds a zero byte, so it is not text"},
  });
}

BOOST_AUTO_TEST_CASE(what_is_repeated_counts_toward_the_limits) {
  BOOST_TEST(xml_outcome(xml_times("<a>", 100'000)) ==
             "1:302 nesting is past the limit of 100 deep");
  BOOST_TEST(xml_outcome("<r>" + xml_times("<a/>", 2'000'000))
                 .ends_with("4,000,000 keys and values, counting those that it repeats"));

  std::string entities = "<!DOCTYPE r [<!ENTITY e0 'ha'>";
  for (int level = 0; level < 12; ++level) {
    entities +=
        fmt::format("<!ENTITY e{} '{}'>", level + 1, xml_times(fmt::format("&e{};", level), 10));
  }
  BOOST_TEST(xml_outcome(entities + "]><r>&e12;</r>")
                 .ends_with("with its entities written out, is past the limit of 64 MiB"));
  BOOST_TEST(xml_outcome("<Defs><D Name='A'><t>" + std::string(100'000, 'x') + "</t></D>" +
                         xml_times("<D ParentName='A'/>", 1000) + "</Defs>")
                 .ends_with("with what it repeats written out, is past the limit of 64 MiB"));
}

BOOST_AUTO_TEST_CASE(tables_do_not_look_like_xml) {
  for (const char* text : {"<?xml version='1.0'?>", "\n<!-- a -->", "<r a='1'>\n <b>", "<r/>\n"}) {
    BOOST_TEST(looks_like_xml(text), text);
  }
  for (const char* text :
       {"", "<id>,<name>\na,b", "<5,>5", "<<<<<<< HEAD", "<b>id</b>,name", "[]"}) {
    BOOST_TEST(!looks_like_xml(text), text);
  }
}

BOOST_AUTO_TEST_SUITE_END()
