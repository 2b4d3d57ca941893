#include <vector>

#include <boost/test/unit_test.hpp>

#include "tests/read/formats/godot/resources.hpp"

namespace perksim::godot {

BOOST_AUTO_TEST_SUITE(reading_godot_syntax)

namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

std::string outcome_of_text(const std::string& text) { return outcome_in({{"game/a.tres", text}}); }

/// The properties start on line 3.
std::string outcome_of_values(const std::string& properties) {
  return outcome_of_text("[gd_resource type=\"Resource\" format=4]\n[resource]\n" + properties);
}

}  // namespace

BOOST_AUTO_TEST_CASE(every_kind_of_value_is_read) {
  const Cases cases{
      {"[1, -2.5, 1e-05, 007, 1., true, null, nil,]", "[1, -2.5, 1e-05, 7, 1.0, true, null, null]"},
      {"[inf, -inf, inf_neg, nan, #ff00ff]", "['inf', '-inf', '-inf', 'nan', '#ff00ff']"},
      {R"([&"a", ^"b/c", @"d", NodePath("e")])", "['a', 'b/c', 'd', 'e']"},
      {R"("\"\\\t\u00e9\ud83d\ude00\U01F600;")", "'\"\\\té😀😀;'"},
      {"\"a\r\n[resource]\nb\"", "'a\n[resource]\nb'"},
      {"{\n\"a\": 1, ; why\n2: [], true: {}, Vector2i(1, 2): 3\n}",
       "{a: 1, 2: [], true: {}, Vector2i(1, 2): 3}"},
      {"Array[int]([1, 2])", "[1, 2]"},
      {R"(Dictionary[StringName, float]({&"a": 0.5}))", "{a: 0.5}"},
      {R"([PoolStringArray( "a", "b" ), PackedInt32Array(), PoolIntArray(  )])",
       "[['a', 'b'], [], []]"},
      {R"(PackedByteArray("AQL/BA=="))", "[1, 2, 255, 4]"},
      {"[Vector2( 1, 2.5 ), PackedVector2Array(1, 2, 3, 4)]",
       "[{x: 1, y: 2.5}, [{x: 1, y: 2}, {x: 3, y: 4}]]"},
      {"[Color(1, 0, 0, 1), Callable()]", "[[1, 0, 0, 1], null]"},
      {"Object(InputEventKey,\"keycode\":4,\"script\":null)\n", "null"},
  };
  for (const auto& [text, tree] : cases) {
    BOOST_TEST(outcome_of_values("v = " + text) == "{v: " + tree + '}');
  }
}

BOOST_AUTO_TEST_CASE(the_engines_own_keys_are_left_out) {
  BOOST_TEST(outcome_of_values("resource_local_to_scene = true\nresource_name = \"Ice\"\n"
                               "0:0/a = 1\n\"a b\" = 2\nmetadata/x = 3\n__meta__ = {}\n"
                               "script = null\n") == "{name: 'Ice', 0:0/a: 1, a b: 2}");
  BOOST_TEST(outcome_of_values("resource_name = \"a\"\nskill_name = \"b\"") == "{skill_name: 'b'}");
}

BOOST_AUTO_TEST_CASE(a_broken_value_is_named_at_its_own_place) {
  const Cases cases{
      {"a = [1, [2]", "3:5 the file ends before this bracket is closed"},
      {"a = [1\nb = 2", R"(4:1 found "b" where a comma or ] belongs)"},
      {"a = [1]]\nb = 2", R"(3:8 found "]" where the name of a property belongs)"},
      {"a = {1 2}", R"(3:8 found "2" where : belongs)"},
      {"a = \"x\nb = 2\n", "3:5 this text has no closing quote"},
      {"a = \"x\nb = \"y\"\n", "3:5 this text has no closing quote"},
      {R"(a = "\u12")", "3:6 this escape needs 4 hexadecimal digits"},
      {"a = 1\nco", "4:2 the file ends where = belongs"},
      {"a = \n", "3:3 the file ends where a value belongs"},
      {"a =\nb = 2", R"(4:1 "b" is not a value that Godot writes)"},
      {"a = 12px", R"(3:5 "12px" is not a value that Godot writes)"},
      {"a = 1e999", R"(3:5 "1e999" is not a value that Godot writes)"},
      {"a = 1\n=======\n", R"(4:1 found "=" where the name of a property belongs)"},
      {"a = ExtResource( 2 )", R"(3:5 no [ext_resource] above has the id "2")"},
      {R"(a = Array[SubResource("x")]([]))", R"(3:11 no [sub_resource] above has the id "x")"},
      {"a = 1\n[resource]", "4:1 there is another section after [resource]"},
      {"a = " + std::string(101, '['), "3:105 nesting is past the limit of 100 deep"},
      {std::string("a = 1\0", 6), "3:6 the file holds a zero byte, so it is not text"},
  };
  for (const auto& [text, refusal] : cases) BOOST_TEST(outcome_of_values(text) == refusal);
}

BOOST_AUTO_TEST_CASE(a_broken_section_is_named_at_its_own_place) {
  const std::string top = "[gd_resource format=3]\n";
  const std::string part = "[sub_resource id=1]\n";
  const Cases cases{
      {"", "1:1 the file does not start with [gd_resource"},
      {"[gd_scene format=3]", "1:1 this is a scene, which is not read"},
      {"[gd_resource format=5]",
       "1:1 the resource is in format 5, and the newest that is read is 4"},
      {top + part + "a = 1\n", "2:1 the file ends before its [resource] section"},
      {top + part + "[resource]\n",
       "3:1 the file ends before the values of its [resource] section"},
      {top + part + part, R"(3:1 the id "1" is declared twice)"},
      {top + "[ext_resource id=1]", "2:1 this [ext_resource] has no path"},
      {top + "[sub_resource]", "2:1 this [sub_resource] has no id"},
      {top + "[node]", R"(2:1 a resource has no section "node")"},
      {top + "[resour", "2:1 the file ends before this bracket is closed"},
  };
  for (const auto& [text, refusal] : cases) BOOST_TEST(outcome_of_text(text) == refusal);
}

BOOST_AUTO_TEST_CASE(a_last_number_with_no_line_end_may_be_cut_short) {
  BOOST_TEST(content_in({{"a.tres", scripted("cost = 1")}}, "a.tres").notes.size() == 1U);
  BOOST_TEST(content_in({{"a.tres", scripted("cost = 1\n")}}, "a.tres").notes.empty());
}

BOOST_AUTO_TEST_CASE(values_know_their_places) {
  const FileContent content =
      content_in({{"project.godot", ""},
                  {"a.gd", "@export var a := 1\r\n@export var b := 2\r\n"},
                  {"a.tres", scripted("b = 3\r\nc = \"res://c.tres\"\r\n")}},
                 "a.tres");
  const Node root(content.tree.value());
  std::string places = position_of(root.place());
  for (const Member member : root.members()) {
    places += ' ' + position_of(member.key.place()) + '=' + position_of(member.value.place());
  }
  BOOST_TEST(places == "3:1 5:1=5:5 6:1=6:5 4:1=4:1");
  BOOST_TEST(root.find("a").value().place().length == 25U);
}

BOOST_AUTO_TEST_CASE(a_resource_is_known_by_its_text) {
  const std::string theme =
      "; a theme\n[gd_resource type=\"Theme\"]\n[resource]\ndescription = 1\n";
  BOOST_TEST(looks_like_godot(theme));
  BOOST_TEST(!looks_like_godot("[gd_scene format=3]"));
  BOOST_TEST(!is_scripted_resource(theme));
  BOOST_TEST(is_scripted_resource(scripted("")));
  BOOST_TEST(is_scripted_resource("[gd_resource type=\"Resource\"]\n[ext_res"));
  BOOST_TEST(content_in({{"a.tres", theme}}, "a.tres").type_name == "Theme");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim::godot
