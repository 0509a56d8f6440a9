// Assembly, compiler intermediate forms and hardware description.
#include "lang/table/table.h"

namespace descry::lang::table {
namespace {

// Assemblers disagree: `#` also starts directives and immediates, `;` separates statements, and `@` marks
// symbol types. Each is a comment only where it is spaced like one.
constexpr std::array assembly_spans{
    slash_comment,
    star_comment,
    include_directive,
    line_comment("#").only_before(" \t\n#-=*").first_on_line(),
    line_comment("#").only_before(" \t").after_blank(),
    line_comment(";").after_blank(),
    line_comment("@").only_before(" \t\n").after_blank(),
    double_quoted,
    character,
};

constexpr std::array ir_spans{line_comment(";"), double_quoted.raw()};
constexpr std::array mir_spans{line_comment(";"), hash_comment.first_on_line(), star_comment,
                               double_quoted.raw(), single_quoted.doubling()};
constexpr std::string_view ir_keywords =
    "add addrspace alias align alloca and ashr atomicrmw attributes bitcast br call "
    "cmpxchg constant datalayout declare define double dso_local exact external "
    "extractelement extractvalue fadd false fcmp fdiv fence float fmul fneg fsub "
    "getelementptr global half i1 i128 i16 i32 i64 i8 icmp inbounds insertelement "
    "insertvalue internal inttoptr invoke label landingpad load lshr metadata mul "
    "noundef nounwind nsw null nuw or phi poison private ptr ptrtoint resume ret sdiv "
    "select sext shl shufflevector srem store sub switch target to triple true trunc "
    "type udiv undef unnamed_addr unreachable urem void volatile x xor zeroinitializer "
    "zext";

constexpr std::array mlir_spans{slash_comment, double_quoted};

constexpr std::array tablegen_spans{
    slash_comment,
    star_comment.nested(),
    double_quoted,
};

constexpr std::array verilog_spans{slash_comment, star_comment, double_quoted};
constexpr std::array device_tree_spans{slash_comment, star_comment, double_quoted, character,
                                       include_directive};

constexpr std::array languages{
    Description{
        .name = "asm",
        .title = "Assembly",
        .aliases = "assembly",
        .extensions = "asm s nasm",
        .spans = assembly_spans,
        .keywords = ".align .ascii .asciz .balign .bss .byte .data .else .endif .endm .endr .equ "
                    ".global .globl .if .ifdef .include .long .macro .p2align .quad .rept .section .set"
                    " .short .size .text .type .weak .word",
        .has_preprocessor = true,
        .name_start = ".",
        .import_words = "include .include",
        .patterns =
            "function: ^ NAME :\n"
            "function: ^ ENTRY|ENTRY_NP|ALTENTRY|ASENTRY|NENTRY|LEAF|NESTED|GLOBAL|_GLOBAL~|FUNC ( NAME\n"
            "function: ^ SYM_FUNC_START~|SYM_CODE_START~|SYM_TYPED_FUNC_START|DEFINE_COMPILERRT_~ ( NAME\n"
            "function: ^ NAME proc|PROC\n"
            "variable: ^ SYM_DATA|SYM_DATA_LOCAL|SYM_DATA_START~ ( NAME\n"
            "macro: ^ .macro NAME\n"
            "macro: ^ #|% define|macro NAME\n"
            "constant: ^ .equ|.set NAME ,\n"
            "constant: ^ NAME equ|EQU\n",
        .blocks = Blocks::until_next,
        .parameters = Parameters::unread},
    Description{.name = "llvm",
                .title = "LLVM IR",
                .aliases = "llvm-ir llvmir ll",
                .extensions = "ll",
                .spans = ir_spans,
                .keywords = ir_keywords,
                .name_rest = ".$",
                .sigils = "%@!",
                .patterns = "function: ^^ define ... @ NAME\n"
                            "variable: ^^ @ NAME =\n"
                            "struct: ^^ % NAME = type\n",
                .parameters = Parameters::unread},
    Description{.name = "mir",
                .title = "LLVM MIR",
                .extensions = "mir",
                .spans = mir_spans,
                .keywords = ir_keywords,
                .name_rest = ".",
                .sigils = "%@!$",
                .patterns = "function: ^^ name : NAME\n",
                .blocks = Blocks::until_next,
                .parameters = Parameters::unread},
    Description{.name = "mlir",
                .title = "MLIR",
                .extensions = "mlir",
                .spans = mlir_spans,
                .keywords = "affine_map affine_set attributes bf16 dense f16 f32 f64 false i1 i16 i32 i64 i8 "
                            "index loc memref module private return step tensor to true vector",
                .name_rest = ".$",
                .sigils = "%@#",
                .patterns =
                    "function: ^ func|func.func|llvm.func|gpu.func|spirv.func|tt.func ID|private? @ NAME\n"
                    "module: ^ module|gpu.module @ NAME\n"
                    "variable: ^ memref.global|llvm.mlir.global ... @ NAME\n"
                    "constant: ^^ # NAME =\n"
                    "typedef: ^^ ! NAME =\n",
                .parameters = Parameters::unread},
    Description{.name = "tablegen",
                .title = "TableGen",
                .aliases = "td",
                .extensions = "td",
                .spans = tablegen_spans,
                .keywords = "assert bit bits class code dag def defm defset deftype defvar dump else false "
                            "field foreach if in include int let list multiclass string then true",
                .has_preprocessor = true,
                .import_words = "include",
                .patterns = "class: ^ class|multiclass NAME\n"
                            "constant: def|defm NAME\n"
                            "variable: defvar NAME\n"
                            "typedef: deftype NAME\n"
                            "field: ^ field? bit|bits|int|string|list|dag|code|ID <..>? NAME =|;\n",
                .parameters = Parameters::unread},
    Description{.name = "verilog",
                .title = "Verilog and SystemVerilog",
                .aliases = "systemverilog",
                .extensions = "sv svh v vh",
                .spans = verilog_spans,
                .keywords =
                    "always always_comb always_ff assert assign automatic begin bit case class default "
                    "else end endcase endclass endfunction endgenerate endinterface endmodule "
                    "endpackage endtask enum extends for function generate genvar if import initial "
                    "inout input int integer interface localparam logic module negedge output package "
                    "packed parameter posedge reg return signed struct task typedef virtual void while "
                    "wire",
                .name_start = "$",
                .import_words = "include",
                .ctags = "SystemVerilog",
                .blocks = Blocks::end_word,
                .parameters = Parameters::unread},
    Description{.name = "dts",
                .title = "Device tree",
                .aliases = "devicetree",
                .category = Category::data,
                .extensions = "dts dtsi dtso",
                .spans = device_tree_spans,
                .has_preprocessor = true,
                .name_rest = "-",
                .import_words = "include",
                .patterns = "section: ^ NAME :\n"
                            "macro: ^ # define NAME\n"},
};

}  // namespace

std::span<const Description> machine_languages() { return languages; }

}  // namespace descry::lang::table
