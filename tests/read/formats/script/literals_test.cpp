#include <boost/test/unit_test.hpp>

#include "tests/read/formats/script/outline.hpp"

BOOST_AUTO_TEST_SUITE(reading_script_literals)

using namespace perksim;
using namespace perksim::script;

BOOST_AUTO_TEST_CASE(numbers_become_plain_decimal) {
  BOOST_TEST(
      outline("a.js", "a = [0x1F, 1_000, .5, 5., -2, +3, -(-4), 1E+3, 0b11, 7n, Infinity]") ==
      "{a:[31 1000 0.5 5.0 -2 3 4 1e3 3 7 'infinite']}");
  BOOST_TEST(outline("a.lua", "a = {0xA, 007, 2e-2, math.huge, -math.huge, nil, true}") ==
             "{a:[10 7 2e-2 'infinite' <-math.huge> null true]}");
  BOOST_TEST(outline("a.gd", "var a = [INF, 12px, null]") == "{a:['infinite' <12px> null]}");
}

BOOST_AUTO_TEST_CASE(every_form_of_string_is_decoded) {
  BOOST_TEST(
      outline("a.js", R"(a = ["\u00e9\x41", '\u{1F525}\ud83d\udd25', `b`, "c" + 'd', `${e}`])") ==
      "{a:['éA' '🔥🔥' 'b' 'cd' <`${e}`>]}");
  BOOST_TEST(
      outline("a.lua", "a = {[[\r\nx\r\ny]], [=[]]]=], \"\\195\\169\\z\n  b\", \"c\" .. \"d\"}") ==
      "{a:['x\ny' ']]' 'éb' 'cd']}");
  BOOST_TEST(outline("a.gd", R"(var a = ["""x"y""", &"b", ^"c", r"\n", "\U01F525", ''])") ==
             R"({a:['x"y' 'b' 'c' '\n' '🔥' '']})");
}

BOOST_AUTO_TEST_CASE(casts_and_wrappers_leave_the_value) {
  BOOST_TEST(
      outline(
          "a.ts",
          "const a: Map<A, B[]>= Object.freeze([<T>{b: (1)} as C<D, E>] as const) satisfies F;") ==
      "{a:[{b:1}]}");
  BOOST_TEST(outline("a.gd", "var a: Array[int] = Array[int]([1]) as Array[int]") == "{a:[1]}");
  BOOST_TEST(outline("a.ts", R"(const a = [new Card({b: 1}), card<T>("c", {d: 2})])") ==
             "{a:[{b:1} {d:2 id:'c'}]}");
  BOOST_TEST(outline("a.lua", R"(a = {Card:new{b = 1}, card "c" {d = 2}, setmetatable({}, m)})") ==
             "{a:[{b:1} {d:2 id:'c'} []]}");
}

BOOST_AUTO_TEST_CASE(code_is_an_expression_that_ends_where_it_should) {
  BOOST_TEST(
      outline("a.ts",
              "a = [f<A, B>(1, 2), x ? y : z, ({p = 1}: P): Q => p, 1 + 2, /[,/]/g, x! / 2]") ==
      "{a:[<f<A, B>(1, 2)> <x ? y : z> <({p = 1}: P): Q => p> <1 + 2> </[,/]/g> <x! / 2>]}");
  BOOST_TEST(
      outline("a.js", "a = {f() { }, get g() { }, async *h() { }, i: function () { }, get: 1}") ==
      "{a:{f:<f() { }> g:<get g() { }> h:<async *h() { }> i:<function () { }> get:1}}");
  BOOST_TEST(outline("a.jsx", "a = [<b c='>'>it's {d}, <e/></b>, 1]") ==
             "{a:[<<b c='>'>it's {d}, <e/></b>> 1]}");
  BOOST_TEST(outline("a.lua", "a = {function() if b then elseif c then end end, #d, e or 1}") ==
             "{a:[<function() if b then elseif c then end end> <#d> <e or 1>]}");
  BOOST_TEST(
      outline("a.gd", "var a = [\n\tfunc(x):\n\t\tf(x, 1)\n\t\tg(),\n\t1 if b else 2, $A/B]") ==
      "{a:[<func(x): f(x, 1) g()> <1 if b else 2> <$A/B>]}");
}

BOOST_AUTO_TEST_CASE(keys_take_every_form_and_may_repeat) {
  BOOST_TEST(outline("a.js", R"(a = {b: 1, "b": 2, 0x10: 3, [Id.Fire]: 4, c, [f()]: 5})") ==
             "{a:{b:1 b:2 16:3 Fire:4 c:$c ...:<f()>}}");
  BOOST_TEST(outline("a.gd", R"(var a = {b = 1, "c": 2, Id.FIRE: 3, 4: 5,})") ==
             "{a:{b:1 c:2 FIRE:3 4:5}}");
  BOOST_TEST(outline("a.lua", R"(a = {"x", b = 1; "y", ["c"] = {}})") ==
             "{a:{1:'x' b:1 2:'y' c:[]}}");
}

BOOST_AUTO_TEST_CASE(a_broken_literal_is_refused_at_its_place) {
  BOOST_TEST(outline("a.js", "a = [{b: 1}\n {b: 2}]") == "2:2 a comma is missing before {");
  BOOST_TEST(outline("a.js", "a = {b: f(1)\r\n c: 2}") == "2:2 a comma is missing before c");
  BOOST_TEST(outline("a.js", "a = {b: () => {}\r c: 2}") == "2:2 a comma is missing before c");
  BOOST_TEST(outline("a.js", "a = [{b: 1,\n {b: 2}]") == "2:2 found { where a key belongs");
  BOOST_TEST(outline("a.js", "a = {b: [1}") == "1:11 found } where ] belongs");
  BOOST_TEST(outline("a.js", "a = {b: }") == "1:9 found } where a value belongs");
  BOOST_TEST(outline("a.js", "a = {b 1}") == "1:8 a colon is missing after the key");
  BOOST_TEST(outline("a.js", "a = [{b: 1},") == "1:5 the file ends before this bracket is closed");
  BOOST_TEST(outline("a.js", "a = [1], 2]") == "1:11 this ] closes nothing");
  BOOST_TEST(outline("a.js", "a = [\"b,\n\"c\"]") ==
             "1:6 this text has no closing quote on its line");
  BOOST_TEST(outline("a.js", "a = [`b]") == "1:6 this text never ends");
  BOOST_TEST(outline("a.js", "a = [] /* b") == "1:8 this comment never ends");
  BOOST_TEST(outline("a.js", "const a [1]") == "1:9 = is missing before this bracket");
  BOOST_TEST(outline("a.lua", "a = {{1} {2}}") == "1:10 a comma is missing before {");
  BOOST_TEST(outline("a.lua", "a = {b = c\n d = 1}") == "2:2 a comma is missing before d");
  BOOST_TEST(outline("a.lua", "a = {}\nfunction f()") ==
             "2:1 the file ends before this block is closed");
  BOOST_TEST(outline("a.lua", "a[1] =") == "1:6 the file ends where a value belongs");
  BOOST_TEST(outline("a.gd", "var a = {\"b\": 1\n\t\"c\": 2}") ==
             R"(2:2 a comma is missing before "c")");
  BOOST_TEST(outline("a.gd", R"(var a = ["b])") == "1:10 this text never ends");
}

BOOST_AUTO_TEST_CASE(nesting_is_limited) {
  BOOST_TEST(outline("a.js", "a = " + std::string(5000, '[')) ==
             "1:105 nesting is past the limit of 100 deep");
  BOOST_TEST(outline("a.js", std::string(5000, '(')) ==
             "1:101 nesting is past the limit of 100 deep");
}

BOOST_AUTO_TEST_CASE(values_keep_their_places) {
  const Document tree = script_tree("a.js", "const W = 2;\r\nconst a = {\r\tb: W, c: f(1) };");
  const Member table = *Node(tree).members().begin();
  BOOST_TEST(line_and_column(table.key.place()) == "2:7");
  BOOST_TEST(line_and_column(table.value.place()) == "2:11");
  const Member first = *table.value.members().begin();
  BOOST_TEST(line_and_column(first.value.place()) == "3:5");
  const Place code = Member(first.next()).value.place();
  BOOST_TEST(line_and_column(code) == "3:11");
  BOOST_TEST(code.length == 4U);
}

BOOST_AUTO_TEST_SUITE_END()
