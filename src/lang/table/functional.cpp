// Functional languages.
#include "lang/table/table.h"

namespace descry::lang::table {
namespace {

constexpr std::array haskell_spans{
    block_comment("{-", "-}").nested(),
    dash_comment.unless_before(">!$%&*+./<=?@\\~:").unless_touching("<|"),
    double_quoted,
    character.unless_touching("a'"),
};

constexpr std::array ocaml_spans{block_comment("(*", "*)").nested(), multiline_double_quoted,
                                 quoted("{", "|").tagged("a", "|", "}"), character.unless_touching("a'")};

constexpr std::array lisp_spans{
    line_comment(";"),
    block_comment("#|", "|#").nested(),
    special("\\", Form::quoted_byte),
    special("?", Form::quoted_byte).after_blank().only_before("\";()"),
    multiline_double_quoted,
};
constexpr std::array clojure_spans{line_comment(";"), special("\\", Form::quoted_byte),
                                   multiline_double_quoted};

constexpr std::array erlang_spans{
    line_comment("%"),
    line_comment("#!").in_column(1),
    special("$\\", Form::quoted_byte),
    special("$", Form::quoted_byte),
    triple_double_quoted.raw(),
    multiline_double_quoted,
    single_quoted,
};

constexpr std::array elixir_spans{
    hash_comment,
    special("?", Form::quoted_byte).unless_touching("a").only_before("\"'#"),
    quoted(R"(~S""")", R"(""")").raw().over_lines(),
    special("~", Form::delimited).with(&SpanRule::tag_bytes, "a").only_before("a").interpolating("#{"),
    triple_double_quoted.interpolating("#{"),
    triple_single_quoted.interpolating("#{"),
    multiline_double_quoted.interpolating("#{"),
    single_quoted.interpolating("#{"),
};

constexpr std::array languages{
    Description{.name = "haskell",
                .title = "Haskell",
                .aliases = "hs",
                .extensions = "hs hsc",
                .interpreters = "runhaskell runghc",
                .spans = haskell_spans,
                .keywords =
                    "case class data deriving do else family forall foreign hiding if import in infix "
                    "infixl infixr instance let module newtype of qualified then type where",
                .name_rest = "'",
                .import_words = "import",
                .module_separator = '.',
                .patterns = "function: ^^ NAME : :\n"
                            "function: ^^ NAME ... =\n"
                            "struct: ^^ data|newtype family? NAME\n"
                            "typedef: ^^ type family? NAME\n"
                            "interface: ^^ class ... = > NAME\n"
                            "interface: ^^ class NAME ... where\n"
                            "field: ^ NAME : :\n",
                .blocks = Blocks::indentation,
                .parameters = Parameters::unread},
    Description{.name = "ocaml",
                .title = "OCaml",
                .extensions = "ml mli",
                .interpreters = "ocaml",
                .spans = ocaml_spans,
                .keywords = "and as assert begin class constraint do done downto else end exception external "
                            "false for fun function functor if in include inherit initializer lazy let match "
                            "method module mutable new nonrec object of open private rec sig struct then to "
                            "true try type val virtual when while with",
                .name_rest = "'",
                .import_words = "open include",
                .module_separator = '.',
                .ctags = "OCaml",
                .patterns = "function: external NAME\n",
                .blocks = Blocks::indentation,
                .parameters = Parameters::unread},
    Description{.name = "lisp",
                .title = "Lisp and Scheme",
                .aliases = "scheme elisp",
                .extensions = "lisp lsp el scm ss rkt",
                .interpreters = "guile sbcl racket",
                .spans = lisp_spans,
                .keywords =
                    "and begin case cond defclass defconst defconstant defcustom defgeneric define "
                    "define-syntax defmacro defmethod defparameter defstruct defsubst defun defvar if "
                    "lambda let let* letrec loop nil not or progn quote set! setf setq unless when",
                .name_start = "*",
                .name_rest = "-+!?<>=/",
                .import_words = "require load",
                .patterns = "function: ( defun|defsubst|defmethod|defgeneric|cl-defun NAME\n"
                            "function: ( define ( NAME\n"
                            "macro: ( defmacro|define-syntax NAME\n"
                            "class: ( defclass NAME\n"
                            "struct: ( defstruct (? NAME\n"
                            "constant: ( defconst|defconstant +? NAME\n"
                            "variable: ( define|defvar|defparameter|defcustom NAME\n",
                .blocks = Blocks::enclosing,
                .parameters = Parameters::unread},
    Description{.name = "clojure",
                .title = "Clojure",
                .aliases = "clj",
                .extensions = "clj cljs cljx cljc edn",
                .spans = clojure_spans,
                .keywords = "catch cond def defmacro defmethod defmulti defn defn- defonce defprotocol "
                            "defrecord deftype do false finally fn if let loop nil ns quote recur throw true "
                            "try when",
                .name_start = "*",
                .name_rest = "-+!?<>=",
                .import_words = "require",
                .module_separator = '.',
                .patterns = "function: ( defn|defn-|defmulti|defmethod NAME\n"
                            "function: ( defn|defn- ^|^ : ID NAME\n"
                            "macro: ( defmacro NAME\n"
                            "interface: ( defprotocol NAME\n"
                            "struct: ( defrecord|deftype NAME\n"
                            "variable: ( def|defonce NAME\n"
                            "variable: ( def|defonce ^|^ : ID NAME\n",
                .blocks = Blocks::enclosing,
                .parameters = Parameters::unread},
    Description{.name = "erlang",
                .title = "Erlang",
                .aliases = "erl",
                .extensions = "erl hrl escript",
                .interpreters = "escript",
                .spans = erlang_spans,
                .keywords =
                    "after and andalso band begin bnot bor bsl bsr bxor case catch div end fun if maybe"
                    " not of or orelse receive rem try when xor",
                .name_rest = "@",
                .import_words = "include include_lib",
                .ctags = "Erlang",
                .blocks = Blocks::indentation,
                .parameters = Parameters::unread},
    Description{.name = "elixir",
                .title = "Elixir",
                .extensions = "ex exs",
                .interpreters = "elixir",
                .spans = elixir_spans,
                .keywords =
                    "after alias and case catch cond def defdelegate defguard defimpl defmacro "
                    "defmacrop defmodule defp defprotocol defstruct do else end false fn for if import "
                    "in nil not or quote raise receive require rescue true try unless unquote use when "
                    "with",
                .name_rest = "?!",
                .import_words = "import alias require use",
                .module_separator = '.',
                .ctags = "Elixir",
                .blocks = Blocks::indentation},
};

}  // namespace

std::span<const Description> functional_languages() { return languages; }

}  // namespace descry::lang::table
