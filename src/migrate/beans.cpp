#include "migrate/beans.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <pugixml.hpp>

#include "base/error.h"
#include "base/unicode.h"

namespace descry::migrate {
namespace {

constexpr size_t max_depth = 200;

// The encoder may name a default by calling its getter, and then use that name wherever the value recurs.
constexpr std::array<std::string_view, 19> true_by_default = {"allowComplexQueries",
                                                              "allowLeadingWildcard",
                                                              "allowMostPopular",
                                                              "compressXref",
                                                              "displayRepositories",
                                                              "enabled",
                                                              "fetchHistoryWhenNotInCache",
                                                              "foldingEnabled",
                                                              "generateHtml",
                                                              "historyBasedReindex",
                                                              "historyCache",
                                                              "lastEditedDisplayMode",
                                                              "listDirsFirst",
                                                              "mergeCommitsEnabled",
                                                              "optimizeDatabase",
                                                              "quickContextScan",
                                                              "scopesEnabled",
                                                              "showProjects",
                                                              "useHistoryCacheForDirectoryListing"};

// "tabSize" for "getTabSize" and "get"; empty if the method has another prefix.
std::string property_of(std::string_view method, std::string_view prefix) {
  if (!method.starts_with(prefix) || method.size() == prefix.size()) return {};
  std::string property(method.substr(prefix.size()));
  property[0] = ascii_lower(property[0]);
  return property;
}

class Script {
 public:
  Script(std::string_view xml, std::string_view name) : xml_(xml), name_(name) {}

  std::deque<Bean> replay() {
    pugi::xml_document document;
    const auto result =
        document.load_buffer(xml_.data(), xml_.size(), pugi::parse_default | pugi::parse_ws_pcdata_single);
    if (!result) refuse(result.offset, fmt::format("this is not XML: {}", result.description()));
    const pugi::xml_node top = document.child("java").child("object");
    if (!std::string_view(top.attribute("class").value()).ends_with(".Configuration")) {
      refuse(0, "this is not OpenGrok's configuration; give the file that its indexer writes with -W");
    }
    evaluate(top, 0);
    return std::move(beans_);
  }

 private:
  [[noreturn]] void refuse(size_t offset, std::string_view problem) const {
    const std::string_view before = xml_.substr(0, offset);
    throw Error(ErrorKind::invalid_input,
                fmt::format("{}:{}: {}", name_, std::count(before.begin(), before.end(), '\n') + 1, problem));
  }

  Bean* evaluate(pugi::xml_node element, size_t depth) {
    if (const pugi::xml_attribute reference = element.attribute("idref")) {
      const auto named = named_.find(reference.value());
      if (named == named_.end()) refuse(element.offset_debug(), "idref names nothing that comes before it");
      return named->second;
    }
    Bean* bean = &beans_.emplace_back();
    const std::string_view tag = element.name();
    if (tag == "object" || tag == "array") {
      const std::string_view class_name = element.attribute("class").value();
      bean->class_name = class_name.substr(class_name.rfind('.') + 1);
      if (bean->class_name == "Enum") bean->scalar = element.child_value("string");
    } else if (tag != "null") {
      bean->scalar = element.child_value();
    }
    run_statements(element, *bean, depth);
    return bean;
  }

  void run_statements(pugi::xml_node element, Bean& bean, size_t depth) {
    if (depth > max_depth) refuse(element.offset_debug(), fmt::format("nested over {} deep", max_depth));
    if (const pugi::xml_attribute id = element.attribute("id")) named_[id.value()] = &bean;
    for (const pugi::xml_node statement : element.children("void")) run(statement, bean, depth + 1);
  }

  void run(pugi::xml_node statement, Bean& target, size_t depth) {
    std::vector<Bean*> arguments;
    for (const pugi::xml_node child : statement.children()) {
      if (child.type() == pugi::node_element && std::string_view(child.name()) != "void") {
        arguments.push_back(evaluate(child, depth));
      }
    }
    const std::string_view method = statement.attribute("method").value();
    const std::string property = statement.attribute("property").value() + property_of(method, "set") +
                                 property_of(method, "get") + property_of(method, "is");
    if (property.empty()) {
      call(method, target, arguments);
    } else if (!arguments.empty()) {
      target.properties[property] = arguments[0];
    } else {
      run_statements(statement, current_value(target, property, method.starts_with("is")), depth);
    }
  }

  Bean& current_value(Bean& owner, const std::string& property, bool is_flag) {
    if (const auto set = owner.properties.find(property); set != owner.properties.end()) return *set->second;
    Bean& value = beans_.emplace_back();
    const bool is_true =
        std::find(true_by_default.begin(), true_by_default.end(), property) != true_by_default.end();
    if (is_true || is_flag) {
      value.scalar = is_true ? "true" : "false";
    } else {
      owner.properties[property] = &value;
    }
    return value;
  }

  static void call(std::string_view method, Bean& target, const std::vector<Bean*>& arguments) {
    if (method == "put" && arguments.size() == 2) {
      target.entries.emplace_back(arguments[0], arguments[1]);
    } else if (method == "clear") {
      target.items.clear();
      target.entries.clear();
    } else if (method == "remove" && arguments.size() == 1) {
      std::erase_if(target.items,
                    [&](const Bean* item) { return item->scalar && item->scalar == arguments[0]->scalar; });
    } else if (arguments.size() == 1) {
      target.items.push_back(arguments[0]);
    }
  }

  std::string_view xml_;
  std::string_view name_;
  std::deque<Bean> beans_;
  std::map<std::string, Bean*> named_;
};

}  // namespace

const Bean& Bean::operator[](std::string_view property) const {
  static const Bean unset;
  const auto found = properties.find(property);
  return found == properties.end() ? unset : *found->second;
}

std::vector<std::string> Bean::item_texts() const {
  std::vector<std::string> texts;
  for (const Bean* item : items) {
    if (item->scalar) texts.push_back(*item->scalar);
  }
  return texts;
}

std::deque<Bean> read_beans(std::string_view xml, std::string_view name) {
  return Script(xml, name).replay();
}

}  // namespace descry::migrate
