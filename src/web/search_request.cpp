#include "web/search_request.h"

#include "base/text.h"

namespace descry::web {

syntax::Input read_input(const http::Request& request) {
  const auto text = [&](std::string_view name) { return std::string(request.parameter(name)); };
  syntax::Input input{.line = text("q"),
                      .full = text("full"),
                      .defs = text("defs"),
                      .refs = text("refs"),
                      .path = text("path"),
                      .hist = text("hist"),
                      .type = text("type")};
  if (request.parameter("mode") == "literal") input.mode = syntax::Mode::literal;
  if (request.parameter("mode") == "regex") input.mode = syntax::Mode::regex;
  if (request.parameter("case") == "yes") input.letter_case = syntax::LetterCase::exact;
  if (request.parameter("case") == "no") input.letter_case = syntax::LetterCase::ignored;
  return input;
}

http::Pairs parameters_of(const syntax::Input& input) {
  constexpr std::array modes{"", "literal", "regex"};
  constexpr std::array letter_cases{"", "yes", "no"};
  http::Pairs parameters{{"q", input.line},
                         {"mode", modes.at(static_cast<size_t>(input.mode))},
                         {"case", letter_cases.at(static_cast<size_t>(input.letter_case))}};
  for (const BoxField& field : box_fields) {
    parameters.emplace_back(syntax::name_of(field.box), input.text_of(field.box));
  }
  return parameters;
}

std::string summary_of(const syntax::Input& input) {
  std::string summary = input.line;
  for (const BoxField& field : box_fields) {
    const std::string_view text = trim(input.text_of(field.box));
    if (!text.empty()) summary.append(" ").append(syntax::name_of(field.box)).append(":").append(text);
  }
  return std::string(trim(summary));
}

std::string changed_search(const Visit& visit, const http::Pairs& changes) {
  // A reader who is refining a search wants its page, even if one hit remains.
  http::Pairs parameters = html::with_parameter(visit.request.parameters, "xrd", "1");
  for (const std::string_view name : {"part", "si", "start"}) {
    parameters = html::with_parameter(std::move(parameters), name, "");
  }
  for (const auto& [name, value] : changes)
    parameters = html::with_parameter(std::move(parameters), name, value);
  return visit.links.at("").to("search", std::move(parameters));
}

}  // namespace descry::web
