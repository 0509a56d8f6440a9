#include "syntax/parser.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

#include "syntax/patterns.h"
#include "syntax/pieces.h"
#include "syntax/printer.h"

namespace descry::syntax {
namespace {

using testing::HasSubstr;
using Table = std::initializer_list<std::pair<const char*, const char*>>;

std::string read(const Input& input) { return to_string(parse(input).query); }

void expect_readings(Box box, Table table) {
  for (const auto& [typed, expected] : table) {
    Input input;
    input.text_of(box) = typed;
    EXPECT_EQ(read(input), expected) << "typed: " << typed;
  }
}

SyntaxError error_of(const Input& input) {
  try {
    parse(input);
  } catch (const SyntaxError& error) {
    return error;
  }
  throw std::logic_error("accepted: " + input.line);
}

TEST(Line, PlainWordsAreSubstringsWithSmartCase) {
  EXPECT_EQ(parse({.line = "CatchReturn lock"}).query,
            all_of({leaf({.form = Form::text, .value = "CatchReturn"}),
                    leaf({.form = Form::text, .value = "lock", .ignore_case = true})}));
  EXPECT_EQ(parse({.line = "full:CatchReturn"}).query, leaf({.value = "CatchReturn", .ignore_case = true}));
}

TEST(Line, PastedCodeIsOneTerm) {
  for (const std::string code : {"run(",
                                 "a[0]",
                                 "~Foo",
                                 "!F && x",
                                 "struct proc *p",
                                 "std::string",
                                 "type: string",
                                 "-fno-exceptions",
                                 "f(\"boot\");",
                                 "return -1",
                                 "return -ENOMEM;",
                                 "x = -y",
                                 "gcc -c main.c",
                                 "(int) x",
                                 "(a || b) && c",
                                 "#include \"a.h\"",
                                 "puts(\"a OR b -c in:d\")",
                                 "path::filename",
                                 "file:///etc",
                                 "(\"boot\")",
                                 "\"open",
                                 "type:\"string\",",
                                 "a AND",
                                 "OR",
                                 "AND(x, y)",
                                 "-(a + b)",
                                 "((char*)p)->x",
                                 "\"\"",
                                 "if (a) {\n b();",
                                 ")"}) {
    const Term term{.form = Form::code, .value = code};
    Query query = parse({.line = code}).query;
    query.term.ignore_case = false;
    EXPECT_EQ(query, leaf(term)) << code << " was read as " << to_string(query);
  }
}

TEST(Line, OperatorsAndPhrases) {
  expect_readings(Box::line, {{"\"boot\"", "full:boot"},
                              {"\"a b\"~3 c", "full:\"a b\"~3 c"},
                              {"lock -unlock", "lock NOT unlock"},
                              {"lock -unlock more", "lock NOT unlock more"},
                              {"lock -\"un lock\"", "lock NOT full:\"un lock\""},
                              {"a->b -test", "code:\"a->b\" NOT test"},
                              {"a b OR c AND NOT d", "(a b) OR (c NOT d)"},
                              {"(a OR b) c", "(a OR b) c"},
                              {"(a b) OR c", "(a b) OR c"},
                              {"NOT (a b)", "NOT (a b)"},
                              {"x -(a OR b)", "x NOT (a OR b)"},
                              {"(f(x) OR g(y)) z", "(code:\"f(x)\" OR code:\"g(y)\") z"},
                              {"run( OR walk(", R"(code:"run(" OR code:"walk(")"},
                              {"a or b", "a or b"}});
}

TEST(Line, FieldTerms) {
  expect_readings(Box::line, {{R"(text:"\"boot\"")", R"(text:"\"boot\"")"},
                              {R"(text:"%s\n")", R"(text:"%s\\n")"},
                              {"regex:/prim[a]ry server/", "regex:/prim[a]ry server/"},
                              {"regex:/a/b/ c", "regex:/a\\/b/ c"},
                              {"(regex:(a|b) OR c)", "regex:/(a|b)/ OR c"},
                              {"-path:vendor needle", "NOT path:vendor needle"},
                              {"lock -is:comment", "lock NOT is:comment"},
                              {"run( type:c++", R"(code:"run(" type:"c++")"},
                              {"defs:Value::getType", "defs:\"Value::getType\""},
                              {"defs:operator<< defs:~Foo", R"(defs:"operator <<" defs:"~Foo")"},
                              {"defs:main()", "defs:main"},
                              {"defs:(a OR b* -c)", "defs:a OR (defs:b* NOT defs:c)"},
                              {"refs:/a.c/ full:rcs~ full:[a TO c}", "refs:/a.c/ full:rcs~2 full:[a TO c}"},
                              {"path:*.c path:.h path:lib/IR", "path:*.c path:*.h path:\"lib/IR\""},
                              {"path:src/*.c", R"x(file:"(?:^|/)src/[^/]*\.c(?:$|/)")x"},
                              {"file:\\.c$ lang:c repo:x sym:Y", R"(file:"\.c$" type:c project:x defs:Y)"},
                              {"rev:release/* project:/a|b/", "rev:release\\/* project:/a|b/"},
                              {"kind:function in:EmitCall x", "kind:function in:EmitCall x"}});
}

TEST(Line, CaseHoldsForItsGroupOnly) {
  expect_readings(Box::line, {{"refs:Widget path:notice", "refs:Widget path:notice"},
                              {"case:yes lock", "text:\"lock\""},
                              {"defs:X case:no", "(defs:X case:no)"},
                              {"(defs:X case:no) defs:Y", "(defs:X case:no) defs:Y"}});
  EXPECT_EQ(read({.line = "full:a", .letter_case = LetterCase::exact}), "(full:a case:yes)");
}

TEST(Line, SwitchesLeaveOnlyFieldTerms) {
  EXPECT_EQ(read({.line = "\"boot\"", .mode = Mode::literal}), R"(text:"\"boot\"")");
  EXPECT_EQ(read({.line = "a OR  (b -path:x", .mode = Mode::literal}), "text:\"a OR  (b\" NOT path:x");
  EXPECT_EQ(read({.line = "(a|b) c ", .mode = Mode::regex}), "regex:/(a|b) c /");
}

TEST(Boxes, LuceneForms) {
  expect_readings(Box::full,
                  {{"+a -b !c NOT d", "full:a NOT full:b NOT full:c NOT full:d"},
                   {"a && b || c", "(full:a full:b) OR full:c"},
                   {"a OR b AND c", "full:a OR (full:b full:c)"},
                   {"a - b", "full:a full:\"-\" full:b"},
                   {"foo.bar", "full:foo full:\".\" full:bar"},
                   {"std::string", "full:\"std::string\""},
                   {"1.5", "full:\"1.5\""},
                   {"\"a b\"~10", "full:\"a b\"~10"},
                   {"te?t *foo", "full:te?t full:*foo"},
                   {"/[mb]an/ /a@/ /v<8-10>/", "full:/[mb]an/ full:/a(?:.*)/ full:/v(?:0*(?:8|9|10))/"},
                   {"a~ b~1 c~7 abcde~0.7 d~0", "full:a~2 full:b~1 full:c~2 full:abcde~1 full:d"},
                   {"{a TO *]", "full:{a TO *]"},
                   {"help^4 (a b^2)^3", "full:help^4 (full:a^3 full:b^6)"},
                   {"-a", "NOT full:a"},
                   {"*:* -a", "*:* NOT full:a"},
                   {"defs:(a OR b) path:x/y", "(defs:a OR defs:b) (path:x path:y)"},
                   {"\\(1\\:", R"(full:"(" full:1 full:":")"},
                   {"' a", "full:a"},
                   {"'", "NOT *:*"}});
}

TEST(Boxes, WhatDoesNotParseIsCode) {
  for (const std::string code :
       {"foo()", "a[0]", "a/b", "~Foo", "a AND", "\"open", "/* x */", "http://a", "i++)"}) {
    const Parsed parsed = parse({.full = code});
    EXPECT_EQ(parsed.query.term.form, Form::code) << code;
    EXPECT_EQ(parsed.query.term.value, code);
    EXPECT_THAT(parsed.description, HasSubstr("of the full box"));
  }
  EXPECT_EQ(read({.defs = "main()"}), "defs:main");
}

TEST(Boxes, EachHasItsOwnEscapes) {
  expect_readings(Box::path, {{"usr/src/a.c", "path:usr path:src path:a path:\".\" path:c"},
                              {"/lib/net/", "path:lib path:net"},
                              {"/ma[a-z]*/", "path:/ma[a-z]*/"},
                              {"\". c\"", "path:\". c\""},
                              {".c", "path:*.c"},
                              {"defs:x", "path:\"defs:x\""}});
  expect_readings(Box::refs, {{"a.b", "refs:a refs:b"}});
  EXPECT_EQ(read({.full = "a OR b", .path = "-vendor", .type = "c"}),
            "(full:a OR full:b) NOT path:vendor type:c");
}

TEST(Errors, NameTheBoxAndColumn) {
  EXPECT_EQ(error_of({.line = "é text:\"abc"}).column(), 8);
  EXPECT_THAT(error_of({.line = "x regex:/a(/"}).what(),
              HasSubstr("missing ) in the regex at column 11 of the query"));
  EXPECT_THAT(error_of({.line = "regex:/a"}).what(), HasSubstr("unclosed regex at column 7"));
  EXPECT_THAT(error_of({.line = "(defs:a OR b"}).what(), HasSubstr("unclosed ( at column 1"));
  EXPECT_THAT(error_of({.line = "defs:a OR"}).what(), HasSubstr("missing term at column 10"));
  EXPECT_THAT(error_of({.line = "a case:maybe"}).what(), HasSubstr("case:yes"));
  EXPECT_EQ(error_of({.line = "a(", .mode = Mode::regex}).column(), 2);
}

TEST(Errors, PointAtTheFaultInARegex) {
  for (const auto& [typed, from_the_fault] : Table{{"regex:/a(b/", "(b/"},
                                                   {R"(regex:/x\/(a)\([(]\Q(\E(b(c)/)", "(b(c)/"},
                                                   {"regex:/(a)[)])b/", ")b/"},
                                                   {"regex:/[a]x[a/", "[a/"},
                                                   {R"(regex:"\"a\qb")", R"(\qb")"},
                                                   {"regex:/ab**c/", "**c/"},
                                                   {"x file:a[z-b]", "z-b]"},
                                                   {"regex:ab\\", "\\"},
                                                   {"defs:/@a(b/", "(b/"},
                                                   {"path:*/{a", "*/{a"}}) {
    EXPECT_EQ(error_of({.line = typed}).column(), std::string_view(typed).rfind(from_the_fault) + 1) << typed;
  }
}

TEST(Errors, NameTheLuceneOperatorsThatRe2Lacks) {
  for (const std::string mark : {"&", "~", "#"}) {
    const std::string problem = "unsupported operator " + mark + " in the regex at column ";
    EXPECT_THAT(error_of({.line = "full:/a" + mark + "b/"}).what(), HasSubstr(problem + "8 of the query"));
    const Parsed parsed = parse({.full = "/a" + mark + "b/"});
    EXPECT_EQ(to_string(parsed.query), "code:\"/a" + mark + "b/\"");
    EXPECT_THAT(parsed.description, HasSubstr(problem + "3 of the full box"));
    const std::string literal = fmt::format("defs:/a\\{0}[{0}]/", mark);
    EXPECT_EQ(read({.line = literal}), literal);
  }
}

TEST(Errors, LimitsAreRefused) {
  const auto nested = [](size_t depth) { return std::string(depth, '(') + "a" + std::string(depth, ')'); };
  EXPECT_EQ(read({.refs = nested(max_nesting)}), "refs:a");
  EXPECT_EQ(error_of({.refs = nested(max_nesting + 1)}).box(), Box::refs);
  EXPECT_EQ(error_of({.line = std::string(max_query_size + 1, 'a')}).kind(), ErrorKind::limit_exceeded);
  std::string many;
  for (size_t term = 0; term <= max_terms; ++term) many += "a ";
  EXPECT_EQ(error_of({.line = many}).kind(), ErrorKind::limit_exceeded);
}

TEST(Readings, SayHowAndHowElse) {
  const auto others = [](const char* line) {
    std::vector<std::string> lines;
    for (const Reading& reading : parse({.line = line}).other_readings) lines.push_back(reading.line);
    return lines;
  };
  EXPECT_EQ(parse({.line = "Run( -path:test"}).description,
            "Searched for the code “Run(” and not paths with “test”.");
  EXPECT_THAT(others("a b"), testing::ElementsAre("full:a full:b", "\"a b\""));
  EXPECT_THAT(others("get* type:c"), testing::Contains("full:get* type:c"));
  EXPECT_THAT(others("a.*b"), testing::Contains("regex:/a.*b/"));
  EXPECT_THAT(others("ls -l"), testing::Contains("code:\"ls -l\""));
  EXPECT_THAT(others("defs:a"), testing::IsEmpty());
}

TEST(Pieces, PathsSplitAtSlashesAndDots) {
  const std::string_view path = "a-b/x.tar.gz/.gitignore";
  std::vector<std::string_view> tokens;
  for (const Range token : path_tokens(path)) tokens.push_back(token.of(path));
  EXPECT_THAT(tokens, testing::ElementsAre("a-b", "x", ".", "tar", ".", "gz", ".", "gitignore"));
}

std::string random_text(std::mt19937& random) {
  static const std::vector<std::string> parts{
      "a",    "Bc",    "é",    "1",     " ",     " ",     " ",      "(",     ")",    "\"",       "\\", "-",
      "+",    "!",     "*",    "?",     "/",     "~",     "^2",     ":",     ".",    "[",        "]",  " TO ",
      " OR ", " AND ", "NOT ", "defs:", "path:", "text:", "regex:", "file:", "rev:", " case:no "};
  std::string text;
  for (size_t count = 1 + random() % 9; count > 0; --count) text += parts[random() % parts.size()];
  return text;
}

TEST(Printer, PrintedTreesParseToThemselves) {
  for (unsigned seed = 0; seed < 20000; ++seed) {
    std::mt19937 random(seed);
    Input input;
    const std::string& typed = input.text_of(seed % 2 == 0 ? Box::line : Box::full) = random_text(random);
    std::string printed;
    try {
      printed = read(input);
    } catch (const SyntaxError&) {
      continue;
    }
    ASSERT_EQ(read({.line = printed}), printed) << "seed " << seed << ": " << typed;
  }
}

TEST(Printer, QuotedTextIsOneTerm) {
  for (unsigned seed = 0; seed < 2000; ++seed) {
    std::mt19937 random(seed);
    const std::string text = "x" + random_text(random);
    ASSERT_EQ(parse({.line = field_term(Field::defs, text)}).query.term.value, text) << "seed " << seed;
    ASSERT_EQ(parse({.path = quote(text)}).query.term.value, text) << "seed " << seed;
  }
  EXPECT_EQ(parse({.line = directory_term("/gtk+/my \"dir\"/")}).query.term.value, "^gtk\\+/my \"dir\"/");
}

TEST(Patterns, ARegexWithoutOperatorsIsItsText) {
  EXPECT_EQ(literal_of(R"(a\.b\-c\\ é)"), R"(a.b-c\ é)");
  for (const char* regex : {"", "a.b", "a\\d", "\\Qa", "a\\", "\\é", "a\xFF", "(?i)a"})
    EXPECT_EQ(literal_of(regex), std::nullopt) << regex;
}

}  // namespace
}  // namespace descry::syntax
