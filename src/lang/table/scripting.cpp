// Scripting languages and shells.
#include "lang/table/table.h"

namespace descry::lang::table {
namespace {

constexpr std::string_view format_prefixes = "f F fr rf fR Rf Fr rF FR RF t";
constexpr std::string_view other_prefixes = "r R b B u U rb br Rb bR rB Br RB BR";
constexpr std::array python_spans{
    hash_comment,
    triple_double_quoted.prefixed(format_prefixes).formatting(),
    triple_single_quoted.prefixed(format_prefixes).formatting(),
    triple_double_quoted.prefixed(other_prefixes),
    triple_single_quoted.prefixed(other_prefixes),
    triple_double_quoted,
    triple_single_quoted,
    double_quoted.prefixed(format_prefixes).formatting(),
    single_quoted.prefixed(format_prefixes).formatting(),
    double_quoted.prefixed(other_prefixes),
    single_quoted.prefixed(other_prefixes),
    double_quoted,
    single_quoted,
};

constexpr SpanRule comment_lines(std::string_view open, std::string_view last) {
  return block_comment(open, last).as(Form::lines).in_column(1);
}
constexpr SpanRule percent_literal(std::string_view open) {
  return special(open, Form::delimited).unless_touching("a)]");
}
constexpr std::array ruby_spans{
    hash_comment,
    comment_lines("=begin", "=end"),
    comment_lines("__END__", ""),
    special("$", Form::quoted_byte).only_before("'\"`/"),
    special("?", Form::quoted_byte).after_blank().only_before("'\"#"),
    multiline_double_quoted.interpolating("#{"),
    multiline_single_quoted,
    quoted("`").interpolating("#{"),
    special("<<self", Form::code),
    here_document.unless_touching("a)]").interpolating("#{"),
    percent_literal("%q"),
    percent_literal("%w"),
    percent_literal("%i"),
    percent_literal("%").with(&SpanRule::tag_bytes, "a").interpolating("#{"),
    regex_literal,
};

constexpr SpanRule perl_quote(std::string_view word, int parts = 1) {
  return special(word, Form::delimited).unless_touching("a$@%&*>-:#").with(&SpanRule::parts, parts);
}
constexpr std::array perl_spans{
    special("$", Form::quoted_byte).only_before("#'\"`/"),
    hash_comment,
    comment_lines("=", "=cut").only_before("a"),
    comment_lines("__END__", ""),
    comment_lines("__DATA__", ""),
    multiline_double_quoted.interpolating("", "$@"),
    multiline_single_quoted.unless_touching("a"),
    quoted("`").interpolating("", "$@"),
    here_document.unless_touching("a)", "print die").interpolating("", "$@"),
    perl_quote("qq").interpolating("", "$@"),
    perl_quote("qw"),
    perl_quote("qr"),
    perl_quote("qx"),
    perl_quote("q"),
    perl_quote("m"),
    perl_quote("s", 2),
    perl_quote("tr", 2),
    perl_quote("y", 2),
    regex_literal,
};

// What lies outside <?php and ?> is printed as it stands, like a string.
constexpr SpanRule page_text(std::string_view open) { return quoted(open, "<?").raw().over_lines(); }
constexpr std::array php_spans{
    slash_comment,
    star_comment,
    hash_comment.unless_before("["),
    multiline_double_quoted.interpolating("{$", "$"),
    multiline_single_quoted,
    special("<<<", Form::here_document).with(&SpanRule::close, ";,)]").interpolating("{$", "$"),
    page_text("?>"),
    page_text("<").first_on_line().only_before("a!"),
};

constexpr std::array shell_spans{
    hash_comment.with(&SpanRule::touching, " \t\n;"),
    special("\\", Form::quoted_byte),
    quoted("$'", "'").over_lines(),
    multiline_double_quoted.interpolating("$(", "$"),
    multiline_single_quoted.raw(),
    special("<<<", Form::code),
    here_document.with(&SpanRule::tag_bytes, " \"").interpolating("$(", "$"),
};

constexpr std::array awk_spans{hash_comment, double_quoted, regex_literal};

constexpr std::array powershell_spans{
    block_comment("<#", "#>"),
    hash_comment.unless_touching("a"),
    special("`", Form::quoted_byte),
    quoted("@\"", "\"@")
        .as(Form::lines)
        .only_before("\n")
        .escaped_by('`')
        .over_lines()
        .interpolating("$(", "$"),
    quoted("@'", "'@").as(Form::lines).only_before("\n").raw().over_lines(),
    multiline_double_quoted.doubling().escaped_by('`').interpolating("$(", "$"),
    multiline_single_quoted.doubling(),
};

constexpr std::array lua_spans{long_bracket_comment("--["),
                               dash_comment,
                               line_comment("#!").in_column(1),
                               long_bracket,
                               double_quoted,
                               single_quoted};

constexpr std::array tcl_spans{
    hash_comment.only_after("\n;").escaped_by('\\'),
    special("\\", Form::quoted_byte),
    multiline_double_quoted.with(&SpanRule::touching, " \t\n[(").interpolating("", "$"),
};

constexpr std::array r_spans{
    hash_comment,
    quoted("\"", ")").tagged("-", "(", "\"").prefixed("r R"),
    multiline_double_quoted,
    multiline_single_quoted,
};

constexpr std::array julia_spans{
    block_comment("#=", "=#").nested(),
    hash_comment,
    triple_double_quoted.prefixed("r raw b"),
    multiline_double_quoted.prefixed("r raw b"),
    triple_double_quoted.interpolating("$(", "$"),
    multiline_double_quoted.interpolating("$(", "$"),
    quoted("`").interpolating("$(", "$"),
    character.unless_touching("a)]'"),
};

constexpr std::array languages{
    Description{.name = "python",
                .title = "Python",
                .aliases = "py",
                .extensions = "py pyi pyw pyx pxd",
                .file_names = "sconstruct sconscript lit.cfg lit.local.cfg lit.site.cfg",
                .interpreters = "python pypy",
                .spans = python_spans,
                .keywords =
                    "False None True and as assert async await break class continue def del elif else "
                    "except finally for from global if import in is lambda nonlocal not or pass raise "
                    "return try while with yield",
                .import_words = "import from",
                .module_separator = '.',
                .ctags = "Python",
                .blocks = Blocks::indentation},
    Description{.name = "ruby",
                .title = "Ruby",
                .aliases = "rb",
                .extensions = "rb ruby rake gemspec",
                .file_names = "rakefile gemfile vagrantfile",
                .interpreters = "ruby",
                .spans = ruby_spans,
                .keywords =
                    "BEGIN END alias and begin break case class def do else elsif end ensure false for "
                    "if in module next nil not or redo rescue retry return self super then true undef "
                    "unless until when while yield",
                .sigils = "$@",
                .import_words = "require require_relative load",
                .ctags = "Ruby",
                .blocks = Blocks::indentation},
    Description{.name = "perl",
                .title = "Perl",
                .aliases = "pl",
                .extensions = "pl plx perl pm ph",
                .interpreters = "perl",
                .spans = perl_spans,
                .keywords =
                    "and cmp continue die do else elsif eq eval for foreach ge goto gt if last le local"
                    " lt my ne next no not or our package redo require return sub undef unless until "
                    "use while xor",
                .sigils = "$@%",
                .import_words = "use require",
                .module_separator = ':',
                .ctags = "Perl",
                .patterns = "variable: my|our $|@|% NAME\n",
                .parameters = Parameters::unread},
    Description{.name = "php",
                .title = "PHP",
                .extensions = "php php3 php4 phps phtml",
                .interpreters = "php",
                .spans = php_spans,
                .keywords =
                    "abstract and array as break case catch class clone const continue declare default "
                    "do echo else elseif endfor endforeach endif endswitch endwhile enum extends false "
                    "final finally fn for foreach function global goto if implements include "
                    "include_once instanceof interface isset match namespace new null or php private "
                    "protected public readonly require require_once return static switch throw trait "
                    "true try unset use var while xor yield",
                .ignores_case = true,
                .sigils = "$",
                .import_words = "include include_once require require_once",
                .ctags = "PHP",
                .patterns = "enum: enum NAME\n",
                .parameters = Parameters::last_word},
    Description{.name = "sh",
                .title = "Shell",
                .aliases = "shell bash zsh",
                .includes = "make awk",
                .extensions = "sh ksh kshlib csh bash zsh p5 conf com spec flg xcl",
                .file_names = ".bashrc .profile .zshrc pkgbuild",
                .interpreters = "sh bash dash ksh zsh csh",
                .spans = shell_spans,
                .keywords = "break case continue declare do done elif else esac eval exec exit export fi for "
                            "function if in local readonly return select shift then trap typeset unset until "
                            "while",
                .sigils = "$",
                .import_words = "source",
                .patterns = "function: ^ NAME ( )\n"
                            "function: ^ function NAME\n"
                            "variable: ^ export|readonly|local|declare? NAME =\n",
                .parameters = Parameters::unread},
    Description{.name = "awk",
                .title = "Awk",
                .extensions = "awk",
                .interpreters = "awk gawk mawk nawk",
                .spans = awk_spans,
                .keywords =
                    "BEGIN END break continue delete do else exit for function getline if in next print"
                    " printf return while",
                .patterns = "function: function NAME\n"},
    Description{.name = "powershell",
                .title = "PowerShell",
                .aliases = "pwsh",
                .extensions = "ps1 psm1 psd1",
                .interpreters = "pwsh",
                .spans = powershell_spans,
                .keywords =
                    "begin break catch class continue do else elseif end enum exit filter finally for "
                    "foreach function if in param process return switch throw trap try until using "
                    "while",
                .ignores_case = true,
                .name_rest = "-",
                .sigils = "$",
                .patterns = "function: function|filter ID : NAME\n"
                            "function: function|filter NAME !:\n"
                            "class: class NAME\n"
                            "enum: enum NAME\n"
                            "variable: ^ $ NAME =\n",
                .parameters = Parameters::last_word},
    Description{.name = "lua",
                .title = "Lua",
                .extensions = "lua",
                .interpreters = "lua luajit",
                .spans = lua_spans,
                .keywords =
                    "and break do else elseif end false for function goto if in local nil not or repeat"
                    " return then true until while",
                .import_words = "require",
                .module_separator = '.',
                .patterns = "function: function NAME (\n"
                            "function: function ID ... NAME (\n"
                            "function: NAME = function\n"
                            "variable: local NAME\n",
                .blocks = Blocks::indentation},
    Description{.name = "tcl",
                .title = "Tcl",
                .extensions = "tcl tm tk wish exp tclx itcl itk",
                .interpreters = "tclsh wish expect",
                .spans = tcl_spans,
                .keywords =
                    "break catch continue else elseif eval expr for foreach global if namespace package"
                    " proc return set source switch upvar variable while",
                .sigils = "$",
                .import_words = "source",
                .ctags = "Tcl",
                .parameters = Parameters::unread},
    Description{
        .name = "r",
        .title = "R",
        .extensions = "r rdata rda rds",
        .interpreters = "Rscript",
        .spans = r_spans,
        .keywords = "FALSE Inf NA NULL NaN TRUE break else for function if in next repeat return while",
        .name_rest = ".",
        .import_words = "library source",
        .ctags = "R"},
    Description{.name = "julia",
                .title = "Julia",
                .aliases = "jl",
                .extensions = "jl",
                .interpreters = "julia",
                .spans = julia_spans,
                .keywords =
                    "abstract baremodule begin break catch const continue do else elseif end export "
                    "false finally for function global if import let local macro module mutable quote "
                    "return struct true try using where while",
                .name_rest = "!",
                .import_words = "include using import",
                .ctags = "Julia",
                .blocks = Blocks::indentation},
};

}  // namespace

std::span<const Description> scripting_languages() { return languages; }

}  // namespace descry::lang::table
