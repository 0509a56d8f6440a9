// Languages with braces that compile to machine code.
#include "lang/table/table.h"

namespace descry::lang::table {
namespace {

constexpr std::array go_spans{slash_comment, star_comment, double_quoted, single_quoted,
                              quoted("`").raw().over_lines()};

constexpr std::array rust_spans{
    slash_comment,
    star_comment.nested(),
    multiline_double_quoted.raw().as(Form::hashed).prefixed("r br cr"),
    multiline_double_quoted.prefixed("b c"),
    multiline_double_quoted,
    character.prefixed("b"),
    character,
};

constexpr std::array swift_spans{
    slash_comment,
    star_comment.nested(),
    triple_double_quoted.raw().as(Form::hashed),
    double_quoted.raw().as(Form::hashed),
    triple_double_quoted.interpolating("\\("),
    double_quoted.interpolating("\\("),
    quoted("#/", "/#").over_lines(),
};

constexpr std::array zig_spans{slash_comment, quoted("\\\\", "").raw(), double_quoted, single_quoted};

constexpr std::array languages{
    Description{.name = "golang",
                .title = "Go",
                .aliases = "go",
                .extensions = "go",
                .spans = go_spans,
                .keywords = "break case chan const continue default defer else fallthrough false for func go "
                            "goto if import interface iota map nil package range return select struct switch "
                            "true type var",
                .import_words = "import",
                .ctags = "Go",
                .patterns = "function: ^^ func NAME [..] (\n"
                            "struct: type NAME [..] struct\n"
                            "interface: type NAME [..] interface\n"
                            "variable: NAME : =\n"
                            "variable: NAME , ID : =\n"},
    Description{.name = "rust",
                .title = "Rust",
                .aliases = "rs",
                .extensions = "rs",
                .spans = rust_spans,
                .keywords =
                    "Self as async await break const continue crate dyn else enum extern false fn for "
                    "if impl in let loop match mod move mut pub ref return self static struct super "
                    "trait true type unsafe use where while",
                .import_words = "use mod",
                .module_separator = ':',
                .ctags = "Rust",
                .patterns = "function: fn NAME\n"
                            "constant: const NAME :\n"
                            "union: union NAME {|<\n"
                            "variable: let mut? NAME =|:|;\n"},
    Description{.name = "swift",
                .title = "Swift",
                .extensions = "swift",
                .interpreters = "swift",
                .spans = swift_spans,
                .keywords =
                    "Self as associatedtype async await break case catch class continue default defer "
                    "deinit do else enum extension fallthrough false fileprivate final for func guard "
                    "if import in init inout internal is let mutating nil operator override private "
                    "protocol public repeat rethrows return self static struct subscript super switch "
                    "throw throws true try typealias var where while",
                .name_start = "$",
                .import_words = "import",
                .module_separator = '.',
                .patterns = "function: func NAME\n"
                            "function: ^ public|private|internal|fileprivate|override|convenience|required* "
                            "=init|deinit|subscript\n"
                            "class: class|actor NAME {|:|<\n"
                            "struct: struct NAME\n"
                            "enum: enum NAME\n"
                            "interface: protocol NAME\n"
                            "scope: extension NAME\n"
                            "typedef: typealias|associatedtype NAME\n"
                            "enumerator: ^ indirect? case NAME (..)? !:|.\n"
                            "constant: let NAME\n"
                            "variable: var NAME\n"},
    Description{.name = "zig",
                .title = "Zig",
                .extensions = "zig zon",
                .spans = zig_spans,
                .keywords = "align allowzero and anyframe anytype asm break callconv catch comptime const "
                            "continue defer else enum errdefer error export extern false fn for if inline "
                            "noalias null opaque or orelse packed pub return struct switch test threadlocal "
                            "true try undefined union unreachable var volatile while",
                .import_words = "import",
                .patterns = "function: fn NAME\n"
                            "struct: const NAME = extern|packed? struct|opaque\n"
                            "enum: const NAME = enum|error\n"
                            "union: const NAME = extern|packed? union\n"
                            "constant: const NAME =|:\n"
                            "variable: var NAME =|:\n"},
};

}  // namespace

std::span<const Description> compiled_languages() { return languages; }

}  // namespace descry::lang::table
