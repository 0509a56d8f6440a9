// Languages with braces that run on a virtual machine.
#include "lang/table/table.h"

namespace descry::lang::table {
namespace {

constexpr std::array java_spans{slash_comment, star_comment, triple_double_quoted, double_quoted,
                                single_quoted};

constexpr std::array csharp_spans{
    slash_comment,
    star_comment,
    quoted(R"($""")", R"(""")").raw().over_lines().formatting(),
    triple_double_quoted.raw(),
    quoted("$@\"", "\"").doubling().over_lines().formatting(),
    quoted("@$\"", "\"").doubling().over_lines().formatting(),
    quoted("@\"", "\"").doubling().over_lines(),
    quoted("$\"", "\"").formatting(),
    double_quoted,
    single_quoted,
};

constexpr SpanRule with_dollars(SpanRule rule) { return rule.interpolating("${", "$"); }

constexpr std::array kotlin_spans{slash_comment, star_comment.nested(),
                                  with_dollars(triple_double_quoted.raw()), with_dollars(double_quoted),
                                  single_quoted};

constexpr std::string_view scala_interpolators = "s f raw q sql";
constexpr std::array scala_spans{
    slash_comment,
    star_comment.nested(),
    with_dollars(triple_double_quoted.raw()).prefixed(scala_interpolators),
    triple_double_quoted.raw(),
    with_dollars(double_quoted).prefixed(scala_interpolators),
    double_quoted,
    character,
};

constexpr std::array groovy_spans{
    slash_comment,
    star_comment,
    line_comment("#!").in_column(1),
    with_dollars(triple_double_quoted),
    triple_single_quoted,
    with_dollars(double_quoted),
    single_quoted,
    quoted("$/", "/$").raw().over_lines(),
    regex_literal,
};

constexpr std::array dart_spans{
    slash_comment,
    star_comment.nested(),
    triple_double_quoted.raw().prefixed("r"),
    triple_single_quoted.raw().prefixed("r"),
    double_quoted.raw().prefixed("r"),
    single_quoted.raw().prefixed("r"),
    with_dollars(triple_double_quoted),
    with_dollars(triple_single_quoted),
    with_dollars(double_quoted),
    with_dollars(single_quoted),
};

// The text between JSX tags is read as code, so the quote of "don't" and the slashes of a URL open nothing.
constexpr std::array javascript_spans{
    special("://", Form::code).with(&SpanRule::touching, "a").only_before("a"),
    slash_comment,
    star_comment,
    line_comment("#!").in_column(1),
    double_quoted,
    single_quoted.unless_touching("a", "return case from import in of typeof else"),
    quoted("`").over_lines().interpolating("${"),
    regex_literal.unless_before(">"),
};

constexpr std::array languages{
    Description{.name = "java",
                .title = "Java",
                .extensions = "java aidl jav",
                .spans = java_spans,
                .keywords =
                    "abstract assert boolean break byte case catch char class const continue default do"
                    " double else enum extends false final finally float for goto if implements import "
                    "instanceof int interface long native new null package private protected public "
                    "return short static strictfp super switch synchronized this throw throws transient"
                    " true try var void volatile while",
                .name_start = "$",
                .import_words = "import",
                .module_separator = '.',
                .ctags = "Java",
                .patterns = "class: record NAME <..>? (\n",
                .parameters = Parameters::last_word},
    Description{.name = "csharp",
                .title = "C#",
                .aliases = "c# cs",
                .extensions = "cs csx",
                .spans = csharp_spans,
                .keywords =
                    "abstract as async await base bool break byte case catch char checked class const "
                    "continue decimal default delegate do double else enum event explicit extern false "
                    "finally fixed float for foreach goto if implicit in int interface internal is lock"
                    " long namespace new null object operator out override params partial private "
                    "protected public readonly ref return sbyte sealed short sizeof stackalloc static "
                    "string struct switch this throw true try typeof uint ulong unchecked unsafe ushort"
                    " using var virtual void volatile while yield",
                .has_preprocessor = true,
                .import_words = "using",
                .module_separator = '.',
                .ctags = "C#",
                .patterns = "class: record class|struct? NAME (|{|<|:\n",
                .parameters = Parameters::last_word},
    Description{.name = "kotlin",
                .title = "Kotlin",
                .aliases = "kt",
                .extensions = "kt kts",
                .spans = kotlin_spans,
                .keywords =
                    "abstract as break by catch class companion const constructor continue do else enum"
                    " false final finally for fun if import in inline interface internal is lateinit "
                    "null object override package private protected public return sealed super "
                    "suspend this throw true try typealias val var when while",
                .import_words = "import",
                .module_separator = '.',
                .patterns = "function: fun <..>? NAME (\n"
                            "function: fun <..>? ID <..>? ?? . NAME (\n"
                            "enum: enum class NAME\n"
                            "class: class|object NAME\n"
                            "interface: interface NAME\n"
                            "typedef: typealias NAME\n"
                            "constant: val NAME !.\n"
                            "variable: var NAME !.\n"},
    Description{.name = "scala",
                .title = "Scala",
                .extensions = "scala sc sbt",
                .interpreters = "scala",
                .spans = scala_spans,
                .keywords =
                    "abstract case catch class def do else enum extends false final finally for given "
                    "if implicit import lazy match new null object override package private protected "
                    "return sealed super then this throw trait true try type using val var while with "
                    "yield",
                .import_words = "import",
                .module_separator = '.',
                .patterns = "function: def NAME\n"
                            "class: class|object NAME\n"
                            "interface: trait NAME\n"
                            "enum: enum NAME\n"
                            "typedef: type NAME\n"
                            "constant: val NAME\n"
                            "variable: var NAME\n"},
    Description{
        .name = "groovy",
        .title = "Groovy",
        .aliases = "gradle",
        .extensions = "groovy gradle gvy",
        .file_names = "jenkinsfile",
        .interpreters = "groovy",
        .spans = groovy_spans,
        .keywords = "abstract as assert boolean break byte case catch char class continue def default "
                    "do double else enum extends false final finally float for if implements import in "
                    "instanceof int interface long new null package private protected public return "
                    "short static super switch this throw throws trait true try var void while",
        .import_words = "import",
        .module_separator = '.',
        .patterns = "function: def NAME (\n"
                    "function: ID|>|]|void|boolean|int|long|double|float|char|static NAME (..) {|throws\n"
                    "class: class NAME\n"
                    "interface: interface|trait NAME\n"
                    "enum: enum NAME\n"
                    "variable: def|var NAME\n",
        .parameters = Parameters::last_word},
    Description{.name = "dart",
                .title = "Dart",
                .extensions = "dart",
                .spans = dart_spans,
                .keywords = "abstract as assert async await break case catch class const continue default do "
                            "else enum export extends extension external factory false final finally for if "
                            "implements import in is late mixin new null part required rethrow return sealed "
                            "static super switch sync this throw true try typedef var void while with yield",
                .name_start = "$",
                .import_words = "import export part",
                .patterns = "class: class|mixin|extension NAME\n"
                            "enum: enum NAME\n"
                            "typedef: typedef NAME =|<\n"
                            "function: get NAME {|=|async\n"
                            "function: ^ NAME (..) {\n"
                            "function: ID|>|?|void|factory NAME <..>? (..) {|=|async|sync|:\n"
                            "constant: const|final NAME =|;\n"
                            "constant: const|final ID <..>? ?? NAME =|;\n"
                            "variable: var NAME\n",
                .parameters = Parameters::last_word},
    Description{.name = "javascript",
                .title = "JavaScript",
                .aliases = "js jsx",
                .extensions = "js jsx mjs cjs",
                .interpreters = "node nodejs",
                .spans = javascript_spans,
                .keywords = "as async await break case catch class const continue debugger default delete do "
                            "else export extends false finally for function if import in instanceof let new "
                            "null return static super switch this throw true try typeof undefined var void "
                            "while with yield",
                .name_start = "$",
                .import_words = "from import require",
                .patterns = "function: function *? NAME\n"
                            "class: class NAME\n"
                            "function: const|let|var NAME = async? function\n"
                            "function: const|let|var NAME = async? (..) = >\n"
                            "constant: const NAME =|:\n"
                            "variable: let|var NAME\n"
                            "function: NAME : async? function\n"
                            "function: . NAME = async? function\n"
                            "method: ^ static? async? get|set? *? #? NAME (..) {\n"},
    Description{.name = "typescript",
                .title = "TypeScript",
                .aliases = "ts tsx",
                .extensions = "ts tsx mts cts",
                .interpreters = "ts-node deno",
                .spans = javascript_spans,
                .keywords =
                    "abstract any as async await boolean break case catch class const continue debugger"
                    " declare default delete do else enum export extends false finally for function if "
                    "implements import in infer instanceof interface keyof let namespace never new null"
                    " number private protected public readonly return satisfies static string super "
                    "switch this throw true try typeof undefined unknown var void while with yield",
                .name_start = "$",
                .import_words = "from import require",
                .patterns = "function: function *? NAME\n"
                            "class: class NAME\n"
                            "interface: interface NAME\n"
                            "enum: enum NAME\n"
                            "namespace: namespace NAME\n"
                            "typedef: type NAME <..>? =\n"
                            "function: const|let|var NAME = async? function\n"
                            "function: const|let|var NAME = async? <..>? (..) = >\n"
                            "function: const|let|var NAME = async? <..>? (..) : ... = >\n"
                            "constant: const NAME =|:\n"
                            "variable: let|var NAME\n"
                            "method: ^ public|private|protected|static|abstract|override|async* get|set? *? "
                            "#? NAME ?? <..>? (..) {|:\n"
                            "member: public|private|protected|readonly|static NAME ?? :|=|;\n"
                            "field: ^ NAME ?? :|=\n"
                            "field: {|; NAME ?? :\n"
                            "enumerator: {|, NAME ,|=|}\n"},
};

}  // namespace

std::span<const Description> managed_languages() { return languages; }

}  // namespace descry::lang::table
