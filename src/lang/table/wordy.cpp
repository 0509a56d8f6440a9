// Languages that close their blocks with words, and ignore case.
#include "lang/table/table.h"

namespace descry::lang::table {
namespace {

constexpr std::array ada_spans{dash_comment, double_quoted.doubling(), character.raw().unless_touching("a)")};
constexpr std::array vhdl_spans{dash_comment, star_comment, double_quoted.doubling(),
                                character.raw().unless_touching("a)")};

constexpr std::array pascal_spans{slash_comment, block_comment("{", "}"), block_comment("(*", "*)"),
                                  single_quoted.doubling()};

constexpr std::array eiffel_spans{
    dash_comment,
    quoted("\"[", "]\"").as(Form::lines).only_before("\n").raw().over_lines(),
    double_quoted.escaped_by('%'),
    single_quoted.escaped_by('%'),
};

// In fixed form a C in the first column starts a comment; in free form it may start `call` or `contains`.
constexpr SpanRule first_column_comment(std::string_view open) { return line_comment(open).in_column(1); }
constexpr std::array fortran_spans{
    line_comment("!"),
    special("c =", Form::code).in_column(1),
    first_column_comment("c").unless_before("a(%"),
    first_column_comment("C").unless_before("a(%"),
    first_column_comment("CC"),
    first_column_comment("*"),
    double_quoted.doubling(),
    single_quoted.doubling(),
    include_directive,
};

constexpr std::array cobol_spans{line_comment("*>"), line_comment("*").in_column(7),
                                 line_comment("/").in_column(7), double_quoted.doubling(),
                                 single_quoted.doubling()};

constexpr SpanRule remark(std::string_view word) {
  return line_comment(word).only_after("\n:").unless_before("a");
}
constexpr std::array basic_spans{line_comment("'"), remark("REM"), remark("Rem"), remark("rem"),
                                 double_quoted.doubling()};

// A function's body between $$ and $$ is code, so only tagged dollar quotes are strings.
constexpr std::array sql_spans{
    dash_comment,
    star_comment,
    quoted("'[", "]'").raw().over_lines().prefixed("q Q"),
    quoted("'{", "}'").raw().over_lines().prefixed("q Q"),
    quoted("'!", "!'").raw().over_lines().prefixed("q Q"),
    multiline_single_quoted.prefixed("e E"),
    multiline_single_quoted.doubling(),
    quoted("$", "$").tagged("a", "$", "$").unless_touching("a$").only_before("a"),
};
constexpr std::string_view sql_keywords =
    "add all alter and as asc begin between body by case check column commit constraint"
    " create cursor declare default delete desc distinct drop else elsif end exception "
    "exists for foreign from function grant group having if in index inner insert into "
    "is join key left like limit loop not null on or order out outer package primary "
    "procedure references replace return returns right rollback select set table then "
    "trigger union unique update values view when where while with";
constexpr std::string_view sql_patterns =
    "struct: create or? replace? temporary|temp|materialized? table|view if? not? exists? QUALIFIERS NAME\n"
    "function: function|procedure|trigger if? not? exists? QUALIFIERS NAME "
    "(|is|as|return|returns|before|after\n"
    "namespace: package body? QUALIFIERS NAME\n"
    "variable: create unique? index|sequence if? not? exists? NAME\n"
    "variable: cursor NAME\n"
    "typedef: type|subtype NAME is|as\n";

constexpr std::array languages{
    Description{.name = "ada",
                .title = "Ada",
                .extensions = "ada adb ads",
                .spans = ada_spans,
                .keywords =
                    "abort abs abstract accept access aliased all and array at begin body case constant"
                    " declare delay delta digits do else elsif end entry exception exit for function "
                    "generic goto if in interface is limited loop mod new not null of or others out "
                    "overriding package pragma private procedure protected raise range record rem "
                    "renames requeue return reverse select separate subtype tagged task terminate then "
                    "type until use when while with xor",
                .ignores_case = true,
                .import_words = "with",
                .module_separator = '.',
                .ctags = "Ada",
                .blocks = Blocks::indentation},
    Description{.name = "vhdl",
                .title = "VHDL",
                .extensions = "vhd vhdl",
                .spans = vhdl_spans,
                .keywords =
                    "alias all and architecture array assert attribute begin block body case component "
                    "configuration constant downto else elsif end entity exit for function generate "
                    "generic if in inout is library loop map mod nand next nor not null of or others "
                    "out package port procedure process range record report return select signal "
                    "subtype then to type until use variable wait when while with xor",
                .ignores_case = true,
                .import_words = "use",
                .module_separator = '.',
                .ctags = "VHDL",
                .blocks = Blocks::indentation},
    Description{.name = "pascal",
                .title = "Pascal",
                .aliases = "delphi",
                .extensions = "pas dpr",
                .spans = pascal_spans,
                .keywords =
                    "and array begin case class const constructor destructor div do downto else end "
                    "except finally for function goto if implementation in inherited interface label "
                    "mod nil not of or packed private procedure program property protected public raise"
                    " record repeat set then to try type unit until uses var while with xor",
                .ignores_case = true,
                .import_words = "uses",
                .module_separator = '.',
                .patterns = "function: function|procedure|constructor|destructor QUALIFIERS NAME\n"
                            "module: ^ program|unit NAME\n"
                            "class: NAME = class !;\n"
                            "struct: NAME = packed? record\n"
                            "interface: NAME = interface\n",
                .blocks = Blocks::indentation},
    Description{.name = "eiffel",
                .title = "Eiffel",
                .extensions = "e",
                .spans = eiffel_spans,
                .keywords =
                    "across agent alias and as attached check class create current debug deferred do "
                    "else elseif end ensure expanded export external false feature from frozen if "
                    "implies inherit inspect invariant like local loop not note old once or precursor "
                    "redefine rename require rescue result retry select then true undefine until "
                    "variant void when xor",
                .ignores_case = true,
                .ctags = "Eiffel",
                .blocks = Blocks::indentation},
    Description{.name = "fortran",
                .title = "Fortran",
                .extensions = "f for f77 f90 f95 f03 f08 f15",
                .spans = fortran_spans,
                .keywords =
                    "allocatable allocate call case character class common complex contains continue "
                    "cycle deallocate dimension do double elemental else elseif end enddo endif exit "
                    "external function goto if implicit in inout integer intent interface logical "
                    "module none only optional out parameter pointer precision print private procedure "
                    "program public pure read real recursive return save select stop subroutine then "
                    "type use where while write",
                .ignores_case = true,
                .has_preprocessor = true,
                .import_words = "include use",
                .ctags = "Fortran",
                .blocks = Blocks::end_word},
    Description{.name = "cobol",
                .title = "COBOL",
                .extensions = "cob cbl cpy",
                .spans = cobol_spans,
                .keywords =
                    "accept add by call close compute continue copy data display divide division else "
                    "end-evaluate end-if end-perform environment evaluate exit fd file from giving go "
                    "goback identification if into is linkage move multiply not occurs of open perform "
                    "pic picture procedure program-id read redefines run section stop subtract thru to "
                    "until using value varying when working-storage write",
                .ignores_case = true,
                .name_rest = "-",
                .import_words = "copy",
                .patterns = "module: program-id . NAME\n"
                            "variable: ^ NUMBER? NUMBER NAME pic|picture|occurs|redefines|value\n"
                            "variable: ^ NUMBER? 01|77 NAME\n"
                            "variable: ^ NUMBER? fd NAME\n"
                            "function: ^ NUMBER? NAME section? .\n",
                .blocks = Blocks::until_next,
                .parameters = Parameters::unread},
    Description{.name = "vb",
                .title = "Visual Basic",
                .aliases = "basic vbscript",
                .extensions = "vb cls ctl bas frm vbs",
                .spans = basic_spans,
                .keywords =
                    "and as boolean byref byval call case catch class const dim do double each else "
                    "elseif end enum exit false finally for friend function get if implements imports "
                    "in inherits integer interface is let long loop me module namespace new next not "
                    "nothing optional or overrides private property protected public return select set "
                    "shared string structure sub then throw to true try until wend while with",
                .ignores_case = true,
                .import_words = "imports",
                .module_separator = '.',
                .patterns = "function: sub|function NAME\n"
                            "member: property get|let|set? NAME\n"
                            "class: class NAME\n"
                            "module: module NAME\n"
                            "namespace: namespace NAME\n"
                            "struct: structure NAME\n"
                            "interface: interface NAME\n"
                            "enum: enum NAME\n"
                            "constant: const NAME\n"
                            "variable: ^ dim|private|public NAME as\n",
                .blocks = Blocks::end_word},
    Description{.name = "sql",
                .title = "SQL",
                .extensions = "sql",
                .spans = sql_spans,
                .keywords = sql_keywords,
                .ignores_case = true,
                .patterns = sql_patterns,
                .blocks = Blocks::indentation},
    Description{.name = "plsql",
                .title = "PL/SQL",
                .extensions = "pls pks pld plb pkb pck",
                .spans = sql_spans,
                .keywords = sql_keywords,
                .ignores_case = true,
                .name_rest = "$#",
                .patterns = sql_patterns,
                .blocks = Blocks::indentation},
};

}  // namespace

std::span<const Description> wordy_languages() { return languages; }

}  // namespace descry::lang::table
