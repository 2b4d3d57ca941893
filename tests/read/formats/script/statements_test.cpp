#include <boost/test/unit_test.hpp>

#include "tests/read/formats/script/outline.hpp"

BOOST_AUTO_TEST_SUITE(reading_script_statements)

using namespace perksim;
using namespace perksim::script;

BOOST_AUTO_TEST_CASE(each_way_to_name_a_table_gives_a_key) {
  BOOST_TEST(outline("a.js", "export default [1]; exports.a = [2]; window.b = [3]; var c = 4") ==
             "{default:[1] a:[2] b:[3]}");
  BOOST_TEST(outline("a.js", "const a = [1]; module.exports = {a, b: [2]}") ==
             "{default:{a:[1] b:[2]}}");
  BOOST_TEST(
      outline(
          "a.ts",
          "class A<T = {}> { static a: T[] = [1]; private b = [A.a[0]]; f() { this.c = [3] } }") ==
      "{a:[1] b:[1] c:[3]}");
  BOOST_TEST(outline("a.lua", "local a, b = {1}, {2}\nM.c = {3}\nreturn {d = 4}") ==
             "{a:[1] b:[2] M:{c:[3]} default:{d:4}}");
  BOOST_TEST(outline("a.gd",
                     "@export var a := [1]\n"
                     "static var b = [2]:\n"
                     "\tget: return b\n"
                     "export(Array) var c = [3] setget f") == "{a:[1] b:[2] c:[3]}");
}

BOOST_AUTO_TEST_CASE(statements_add_to_tables) {
  BOOST_TEST(outline("a.lua", "t = {}\nt[1] = {a = 1}\nt[5] = {}\nt.k = {}\nt.k.f = 2") ==
             "{t:{1:{a:1} 5:[] k:{f:2}}}");
  BOOST_TEST(outline("a.lua", "t = {1}\nt[#t + 1] = 2\ntable.insert(t, 3)\nt[4] = 4") ==
             "{t:[1 2 3 4]}");
  BOOST_TEST(outline("a.lua", "t[1] = {a = 1}\nt[1] = {a = 2}") == "{t:{1:{a:1} 1:{a:2}}}");
  BOOST_TEST(outline("a.js", "const t = []\nt.push({a: 1}, {a: 2})\nt[t.length] = 3") ==
             "{t:[{a:1} {a:2} 3]}");
  BOOST_TEST(outline("a.gd",
                     "var t = {}\n"
                     "func _ready():\n"
                     "\tt[Id.A] = {\"b\": 1}\n"
                     "\tif c: pass\n"
                     "\tt[\"d\"] = {}") == "{t:{A:{b:1} d:{}}}");
}

BOOST_AUTO_TEST_CASE(calls_are_gathered_under_their_name) {
  BOOST_TEST(
      outline("a.lua", "SMODS.Joker{a = 1}\nSMODS.Joker{a = 2}\ndata:extend({{b = 1}, {b = 2}})") ==
      "{Joker:[{a:1} {a:2}] extend:[{b:1} {b:2}]}");
  BOOST_TEST(outline("a.js", "function add(i, d) {}\nadd(\"a\", {b: 1}); new Card({c: 2})") ==
             "{add:[{b:1 id:'a'}] Card:[{c:2}]}");
  BOOST_TEST(outline("a.js", "add({b: 1}); c.forEach(d => add({b: d}))") ==
             "{add:[{b:1} <add({b: d}))>]}");
}

BOOST_AUTO_TEST_CASE(data_is_found_in_functions) {
  BOOST_TEST(outline("a.js", "(function (w) { const a = []; a.push(1); })(window)") == "{a:[1]}");
  BOOST_TEST(outline("a.js", "const G = (() => { const a = [1]; return {a}; })(), f = () => [2]") ==
             "{f:[2] G:{a:[1]}}");
  BOOST_TEST(outline("a.ts", "namespace N { export function f(): T[] { return [1] } }") ==
             "{f:[1]}");
  BOOST_TEST(
      outline("a.lua", "function M:load() self.a = {1} end\nM.g = function() return {2} end") ==
      "{a:[1] g:[2]}");
  BOOST_TEST(outline("a.gd", "var a\nfunc _init():\n\ta = [1]\nfunc f() -> Array: return [2]") ==
             "{a:[1] f:[2]}");
}

BOOST_AUTO_TEST_CASE(code_that_may_add_entries_is_never_skipped) {
  BOOST_TEST(outline("a.js", "t = [1]\nif (a)\n  t.push(2)") == "{t:[1 <t.push(2)>]}");
  BOOST_TEST(outline("a.js", "t = [1]\na && t.push(2)") == "{t:[1 <t.push(2)>]}");
  BOOST_TEST(outline("a.js", "t = [1]\nt.unshift({})") == "{t:[1 <t.unshift({})>]}");
  BOOST_TEST(outline("a.js", "t = [1]\nt.push(...a)") == "{t:[1 <...a>]}");
  BOOST_TEST(outline("a.js", "t = {a: 1}\nfor (const k of b) {\n  t[k] = {}\n}") ==
             "{t:{a:1 ...:<t[k] = {}>}}");
  BOOST_TEST(outline("a.js", "function init(id) {\n  t.push({id})\n}\nconst t = [1]") ==
             "{t:[1 <t.push({id})>]}");
  BOOST_TEST(outline("a.js", "t = [1]\nfunction init(n) {\n  t.push({id: \"a\" + n})\n}") ==
             R"({t:[1 <t.push({id: "a" + n})>]})");
  BOOST_TEST(outline("a.js", "t = [1]\nu = {f() {\n t.push(2)\n}}") ==
             "{t:[1 <t.push(2)>] u:{f:<f() { t.push(2) }>}}");
  BOOST_TEST(outline("a.js", "t = {a: 1}\nObject.assign(t, b)") ==
             "{t:{a:1 ...:<Object.assign(t, b)>}}");
  BOOST_TEST(outline("a.lua", "if a then t = {1} else t = {2} end") == "{t:[1 <t = {2}>]}");
  BOOST_TEST(outline("a.lua", "t = load()\nt.a = {1}\nu = u or {}\nu.b = {2}") ==
             "{t:{...:<load()> a:[1]} u:{b:[2]}}");
  BOOST_TEST(outline("a.js", "t = [1].map(f)") == "{t:[1 <.map(f)>]}");
  BOOST_TEST(outline("a.js", "t = [1]\nt = load()") == "{t:[1 <t = load()>]}");
  BOOST_TEST(outline("a.lua", "t = {1}\nfor i = 1, 3 do\n  table.insert(t, {})\nend") ==
             "{t:[1 <table.insert(t, {})>]}");
  BOOST_TEST(outline("a.lua", "t = {a = 1}\nif b then\n  t.c = {}\nend") ==
             "{t:{a:1 ...:<t.c = {}>}}");
  BOOST_TEST(outline("a.gd", "var t = [1]\nfunc _ready():\n\tfor a in b:\n\t\tt.append(a)") ==
             "{t:[1 <t.append(a)>]}");
  BOOST_TEST(outline("a.gd", "var t = [1]\nfunc won():\n\tt += [2]") == "{t:[1 <t += [2]>]}");
}

BOOST_AUTO_TEST_CASE(code_that_only_uses_a_table_leaves_it_alone) {
  BOOST_TEST(
      outline("a.js", "t = {a: {b: 1}}; function f(k) { t[k].b = 2; t.a.b = 3; const u = t[k] }") ==
      "{t:{a:{b:1}}}");
  BOOST_TEST(
      outline(
          "a.js",
          "t = [1]; function f() { const t = []; for (;;) g(t) } function h(t) { t.push(2) }") ==
      "{t:[1]}");
}

BOOST_AUTO_TEST_CASE(other_code_is_skipped) {
  BOOST_TEST(
      outline("a.ts",
              "#!/usr/bin/env node\n"
              "import {a, type B} from \"c\";\n"
              "type T = {a: string; b: [x: number]};\n"
              "interface I<U = {a: 1; b: 2}> { c: U }\n"
              "@decorated({}) class C { f<V>(x: V): {y: V} { return /[}'\"]/.test(`${`}`}`) } }\n"
              "const t = [1]") == "{t:[1]}");
  BOOST_TEST(outline("a.ts", "const a = f() as const\nconst t = [1]") == "{t:[1]}");
  BOOST_TEST(outline("a.ts", "const t = [1], m = new Map<a, t[]>()") == "{t:[1]}");
  BOOST_TEST(outline("a.lua", "--[==[ a = {\n]==] repeat goto b until c ::b:: t = {1}") ==
             "{t:[1]}");
  BOOST_TEST(outline("a.gd",
                     "extends \"a.gd\"\n"
                     "# {\n"
                     "signal s(a)\n"
                     "func f(a = {}):\n"
                     "\tmatch a:\n"
                     "\t\t[1, ..]: pass\n"
                     "var t = \\\n"
                     "\t[1]") == "{t:[1]}");
}

BOOST_AUTO_TEST_SUITE_END()
