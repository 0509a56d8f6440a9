#include "lang/guess.h"

#include <algorithm>
#include <initializer_list>

#include "base/text.h"
#include "base/unicode.h"

namespace descry::lang {
namespace {

constexpr size_t sample_size = 8192;

using Choices = std::initializer_list<std::string_view>;

bool starts_with_any(std::string_view text, Choices starts) {
  return std::any_of(starts.begin(), starts.end(), [&](std::string_view start) {
    return !text.empty() && text[0] == start[0] && text.starts_with(start);
  });
}

// Whether a line near the top starts, after any blanks, with one of `starts`.
bool has_line(std::string_view text, Choices starts) {
  text = text.substr(0, sample_size);
  for (size_t at = text.find_first_not_of(" \t\n"); at != std::string_view::npos;
       at = text.find_first_not_of(" \t\n", text.find('\n', at))) {
    if (starts_with_any(text.substr(at), starts)) return true;
  }
  return false;
}

bool first_line_has(std::string_view text, std::string_view words) {
  text = text.substr(0, 200);
  return text.substr(0, text.find('\n')).find(words) != std::string_view::npos;
}

bool has_directives(std::string_view text) {
  return has_line(text, {"#include", "#ifndef ", "#ifdef ", "#define ", "#pragma ", "#if "});
}

bool is_objective_c(std::string_view text) {
  return has_line(text, {"@interface ", "@protocol ", "@implementation ", "@class ", "#import ", "@import "});
}

std::string_view guess_header(std::string_view text) {
  if (first_line_has(text, "C++")) return "cxx";
  if (is_objective_c(text)) return "objc";
  // Kernels and C libraries say so at the top; they use `new`, `class` and `private` as names.
  const bool is_c = first_line_has(text, "-*- C -*-") ||
                    first_line_has(text, "SPDX-License-Identifier: GPL") ||
                    has_line(text, {"#include <linux/", "#include <asm/", "#include <sys/cdefs.h>"});
  return is_c && !has_line(text, {"namespace ", "template ", "template<", "class ", "public:"}) ? "c" : "cxx";
}

// For .inc and .def.
std::string_view guess_fragment(std::string_view text) {
  const std::string_view start = trim(text.substr(0, sample_size));
  if (start.starts_with("<?php")) return "php";
  if (starts_with_any(start, {"//", "/*"})) return "cxx";
  if (has_line(text, {"EXPORTS", "LIBRARY "})) return "plain";
  if (has_line(text, {".macro", ".text", ".globl", ".section", "%macro", "%define"})) return "asm";
  if (has_directives(text)) return "cxx";
  if (has_line(text, {"ifeq ", "ifneq ", "ifdef ", ".if ", ".include ", ".PATH"})) return "make";
  if (start.starts_with(';')) return "asm";
  return starts_with_any(start, {"# ", "##", "#\n", "#!", ".. "}) ? "plain" : "cxx";
}

std::string_view guess_manual_page(std::string_view text) {
  if (!text.starts_with('.') && !text.starts_with('\'')) return {};
  if (has_line(text, {".Dd", ".Dt", ".Os"})) return "mandoc";
  return has_line(text, {"'\\\"", ".\\\"", ".so ", ".TH"}) ? "troff" : "";
}

}  // namespace

std::string_view interpreter_of(std::string_view text) {
  if (!text.starts_with("#!") || text.starts_with("#![")) return {};
  text = text.substr(2, 200);
  for (std::string_view word : split(text.substr(0, text.find('\n')), ' ')) {
    word = file_name_of(trim(word));
    if (word.empty() || word == "env" || word[0] == '-' || word.find('=') != std::string_view::npos) continue;
    return word.substr(0, std::max<size_t>(word.find_last_not_of("0123456789.") + 1, 1));
  }
  return "sh";
}

std::string_view guess_for_extension(std::string_view extension, std::string_view text) {
  if (extension == "h") return guess_header(text);
  if (extension == "inc" || extension == "def") return guess_fragment(text);
  if (extension == "m" && !has_directives(text) && has_line(text, {"function ", "% ", "%%"})) return "plain";
  if (extension == "ts" && text.starts_with("<?xml")) return "xml";
  if (extension == "cls" && has_line(text, {"\\ProvidesClass", "\\NeedsTeXFormat"})) return "plain";
  if (extension == "ll" && has_line(text, {"%%", "%option "})) return "cxx";
  return {};
}

std::string_view guess_from_text(std::string_view path, std::string_view text) {
  if (const std::string_view page = guess_manual_page(text); !page.empty()) return page;
  const std::string_view start = trim(text.substr(0, 256));
  if (start.starts_with("<?php")) return "php";
  if (starts_with_any(start, {"<htm", "<HTM", "<?xm", "<?Xm", "<?XM", "<!--", "<!EN", "<!DO", "<!do", "<tit",
                              "<TIT", "<XML", "<xml", "<HEA", "<hea"})) {
    return "xml";
  }
  if (starts_with_any(start, {"begin 4", "begin 6", "begin 7", "begin-b"})) return "uuencode";
  if (starts_with_any(start, {"%!PS-", "%PDF", "# PaCkAg", "!<arch>", "Microsoft C/C++ MSF "})) return "file";
  if (first_line_has(text, "-*- C++ -*-")) return "cxx";
  const bool has_extension = file_name_of(path).find('.') != std::string_view::npos;
  const bool starts_like_c = starts_with_any(start, {"//", "/*", "#if", "#include", "#pragma", "#define"});
  return !has_extension && starts_like_c && has_directives(text) ? "cxx" : "";
}

}  // namespace descry::lang
