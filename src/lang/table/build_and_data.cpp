// Build descriptions, interface definitions and configuration.
#include "lang/table/table.h"

namespace descry::lang::table {
namespace {

constexpr std::array make_spans{special("\\", Form::quoted_byte),
                                hash_comment.unless_touching("$").escaped_by('\\')};

constexpr std::array cmake_spans{long_bracket_comment("#["), hash_comment, special("\\", Form::quoted_byte),
                                 long_bracket.unless_touching("a"),
                                 multiline_double_quoted.interpolating("${")};

constexpr std::array starlark_spans{hash_comment, triple_double_quoted, triple_single_quoted, double_quoted,
                                    single_quoted};
constexpr std::array meson_spans{hash_comment, triple_single_quoted.raw(), single_quoted};

constexpr SpanRule help_text(std::string_view word) {
  return special(word, Form::indented_block).raw().first_on_line().with(&SpanRule::kind, TokenKind::comment);
}
constexpr std::array kconfig_spans{hash_comment, double_quoted, single_quoted, help_text("help"),
                                   help_text("---help")};

constexpr std::array dockerfile_spans{hash_comment.first_on_line(), special("\\", Form::quoted_byte),
                                      double_quoted.interpolating("", "$"), single_quoted.raw(),
                                      here_document.interpolating("", "$")};

constexpr std::array hcl_spans{hash_comment, slash_comment, star_comment,
                               double_quoted.interpolating("${").except("$${"),
                               here_document.raw().interpolating("${").except("$${")};
constexpr std::string_view hcl_keywords = "else endfor endif false for if in null true";
constexpr std::string_view hcl_patterns =
    "struct: ^^ resource|data STRING TEXT\n"
    "module: ^^ module TEXT\n"
    "variable: ^^ variable|output TEXT\n"
    "section: ^^ ID TEXT {\n";

constexpr std::array json_spans{double_quoted, slash_comment, star_comment};

constexpr std::string_view before_yaml_value = "\n:-[{,?";
constexpr std::array yaml_spans{
    hash_comment.after_blank(),
    double_quoted.only_after(before_yaml_value),
    single_quoted.doubling().only_after(before_yaml_value),
    special("|", Form::indented_block).raw().only_after(":-"),
    special(">", Form::indented_block).raw().only_after(":-"),
};

constexpr std::array toml_spans{hash_comment, triple_double_quoted, triple_single_quoted.raw(), double_quoted,
                                single_quoted.raw()};

constexpr std::array css_spans{star_comment, slash_comment.after_blank(), double_quoted, single_quoted,
                               quoted("(", ")").prefixed("url").unless_before("\"'")};

constexpr std::array languages{
    Description{.name = "make",
                .title = "Make",
                .aliases = "makefile",
                .extensions = "mk gmk mak make",
                .file_names = "kbuild",
                .prefixes = "makefile gnumakefile bsdmakefile",
                .interpreters = "make",
                .spans = make_spans,
                .keywords =
                    "define else endef endif export ifdef ifeq ifndef ifneq include override unexport "
                    "vpath",
                .name_rest = "-.",
                .import_words = "include",
                .patterns = "variable: ^^ export|override? NAME :|?* =\n"
                            "macro: ^^ define NAME\n"
                            "target: ^^ NAME :\n",
                .blocks = Blocks::indentation,
                .parameters = Parameters::unread},
    Description{.name = "cmake",
                .title = "CMake",
                .extensions = "cmake",
                .file_names = "cmakelists.txt",
                .spans = cmake_spans,
                .keywords = "and break continue else elseif endforeach endfunction endif endmacro endwhile "
                            "foreach function if macro not or return while",
                .ignores_case = true,
                .name_rest = "-",
                .import_words = "include add_subdirectory",
                .patterns = "function: ^ function ( NAME\n"
                            "macro: ^ macro ( NAME\n"
                            "target: ^ add_library|add_executable|add_custom_target ( NAME\n"
                            "variable: ^ set|option ( NAME\n",
                .blocks = Blocks::end_word,
                .parameters = Parameters::unread},
    Description{.name = "bazel",
                .title = "Bazel",
                .aliases = "starlark bzl",
                .extensions = "bzl bazel star",
                .file_names = "build workspace",
                .spans = starlark_spans,
                .keywords =
                    "False None True and break continue def elif else for if in lambda load not or pass"
                    " return",
                .import_words = "load",
                .patterns = "function: def NAME\n"
                            "target: (|, name = TEXT\n"
                            "variable: ^^ NAME =\n",
                .blocks = Blocks::indentation},
    Description{.name = "meson",
                .title = "Meson",
                .file_names = "meson.build meson.options meson_options.txt",
                .spans = meson_spans,
                .keywords = "and break continue elif else endforeach endif false foreach if in not or true",
                .import_words = "subdir",
                .patterns = "target: executable|library|static_library|shared_library|custom_target ( TEXT\n"
                            "variable: ^ option ( TEXT\n"
                            "variable: ^^ NAME = !=\n",
                .blocks = Blocks::indentation},
    Description{.name = "kconfig",
                .title = "Kconfig",
                .category = Category::data,
                .file_names = "config.in",
                .prefixes = "kconfig",
                .spans = kconfig_spans,
                .keywords =
                    "bool choice comment config def_bool def_tristate default depends endchoice endif "
                    "endmenu hex if imply int mainmenu menu menuconfig on prompt range select source "
                    "string tristate",
                .import_words = "source",
                .patterns = "constant: ^ config|menuconfig NAME\n",
                .blocks = Blocks::indentation},
    Description{.name = "dockerfile",
                .title = "Dockerfile",
                .aliases = "docker",
                .category = Category::data,
                .extensions = "dockerfile",
                .prefixes = "dockerfile containerfile",
                .spans = dockerfile_spans,
                .keywords =
                    "ADD ARG AS CMD COPY ENTRYPOINT ENV EXPOSE FROM HEALTHCHECK LABEL ONBUILD RUN SHELL"
                    " STOPSIGNAL USER VOLUME WORKDIR",
                .name_rest = "-",
                .patterns = "target: ^^ FROM ... AS|as NAME\n"
                            "variable: ^^ ARG|ENV NAME\n",
                .blocks = Blocks::until_next},
    Description{.name = "protobuf",
                .title = "Protocol Buffers",
                .aliases = "proto",
                .extensions = "proto",
                .spans = c_like_spans,
                .keywords =
                    "bool bytes double enum extend false fixed32 fixed64 float import int32 int64 map "
                    "message oneof option optional package repeated required reserved returns rpc "
                    "service sint32 sint64 stream string syntax true uint32 uint64",
                .import_words = "import",
                .patterns = "struct: message NAME {\n"
                            "enum: enum NAME\n"
                            "interface: service NAME\n"
                            "method: rpc NAME\n"
                            "union: oneof NAME\n"
                            "enumerator: {|; NAME = -? NUMBER\n"
                            "field: NAME = NUMBER\n"
                            "field: =message|service|option|package|stream|map|required|optional = NUMBER\n",
                .parameters = Parameters::unread},
    Description{.name = "hcl",
                .title = "HCL",
                .category = Category::data,
                .extensions = "hcl",
                .spans = hcl_spans,
                .keywords = hcl_keywords,
                .name_rest = "-",
                .patterns = hcl_patterns},
    Description{.name = "terraform",
                .title = "Terraform",
                .aliases = "tf",
                .category = Category::data,
                .extensions = "tf tfvars",
                .spans = hcl_spans,
                .keywords = hcl_keywords,
                .name_rest = "-",
                .patterns = hcl_patterns},
    Description{.name = "json",
                .title = "JSON",
                .category = Category::data,
                .extensions = "json jsonc jsonl ipynb",
                .spans = json_spans,
                .keywords = "false null true"},
    Description{.name = "yaml",
                .title = "YAML",
                .aliases = "yml",
                .category = Category::data,
                .extensions = "yaml yml",
                .file_names = ".clang-format .clang-tidy",
                .spans = yaml_spans,
                .keywords = "false null true",
                .name_rest = "-"},
    Description{.name = "toml",
                .title = "TOML",
                .category = Category::data,
                .extensions = "toml",
                .file_names = "cargo.lock",
                .spans = toml_spans,
                .keywords = "false true",
                .name_rest = "-",
                .patterns = "section: ^^ [ [? QUALIFIERS NAME ]\n",
                .blocks = Blocks::until_next},
    Description{.name = "css",
                .title = "CSS",
                .aliases = "scss less",
                .category = Category::data,
                .extensions = "css scss less",
                .spans = css_spans,
                .keywords = "important inherit initial",
                .name_rest = "-",
                .import_words = "import",
                .patterns = "section: ^ .|# NAME ... {|,\n"
                            "variable: ^ - - NAME :\n"
                            "macro: @ mixin|function|keyframes NAME\n"},
};

}  // namespace

std::span<const Description> build_and_data_files() { return languages; }

}  // namespace descry::lang::table
