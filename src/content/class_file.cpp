#include "content/class_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "base/error.h"

namespace descry::content {
namespace {

constexpr std::string_view magic = "\xCA\xFE\xBA\xBE";
constexpr uint32_t first_major_version = 45;
constexpr uint32_t interface_flag = 0x200;

[[noreturn]] void fail(std::string_view reason) {
  throw Error(ErrorKind::invalid_input, fmt::format("cannot read it as a Java class: {}", reason));
}

class Cursor {
 public:
  explicit Cursor(std::string_view bytes) : rest_(bytes) {}

  std::string_view take(size_t size) {
    if (size > rest_.size()) fail("it ends too soon");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  // Big-endian.
  uint32_t number(size_t size) {
    uint32_t value = 0;
    for (const char byte : take(size)) value = value << 8 | static_cast<unsigned char>(byte);
    return value;
  }

 private:
  std::string_view rest_;
};

enum class Tag : uint8_t {
  unused = 0,
  text = 1,
  long_value = 5,
  double_value = 6,
  class_name = 7,
  string = 8,
  field = 9,
  method = 10,
  interface_method = 11,
  name_and_type = 12,
};

// The size of a constant's body, by tag; 0 where the size varies or there is no such tag.
constexpr std::array<uint8_t, 21> body_sizes{0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

struct Constant {
  Tag tag = Tag::unused;
  std::string_view body;
};

std::vector<Constant> read_constants(Cursor& cursor) {
  const size_t count = cursor.number(2);
  std::vector<Constant> constants(1);
  while (constants.size() < count) {
    const uint32_t code = cursor.number(1);
    const auto tag = static_cast<Tag>(code);
    if (tag != Tag::text && (code >= body_sizes.size() || body_sizes[code] == 0)) fail("unknown constant");
    constants.push_back({tag, cursor.take(tag == Tag::text ? cursor.number(2) : body_sizes[code])});
    if (tag == Tag::long_value || tag == Tag::double_value) constants.emplace_back();
  }
  return constants;
}

std::string dotted(std::string_view internal_name) {
  std::string name(internal_name);
  std::replace(name.begin(), name.end(), '/', '.');
  return name;
}

// Takes one type off the front of a descriptor: "[Ljava/lang/String;" gives "java.lang.String[]".
std::string take_type(std::string_view& descriptor) {
  constexpr std::string_view codes = "BCDFIJSZV";
  constexpr std::array<std::string_view, codes.size()> primitives{"byte", "char",  "double",  "float", "int",
                                                                  "long", "short", "boolean", "void"};
  const size_t dimensions = descriptor.find_first_not_of('[');
  if (dimensions == std::string_view::npos) fail("bad descriptor");
  descriptor.remove_prefix(dimensions);

  const size_t primitive = codes.find(descriptor.front());
  const size_t end = primitive == std::string_view::npos ? descriptor.find(';') : 0;
  if (primitive == std::string_view::npos && (descriptor.front() != 'L' || end == std::string_view::npos)) {
    fail("bad descriptor");
  }
  std::string type = end == 0 ? std::string(primitives[primitive]) : dotted(descriptor.substr(1, end - 1));
  descriptor.remove_prefix(end + 1);
  for (size_t count = 0; count < dimensions; ++count) type += "[]";
  return type;
}

std::string declaration(std::string_view name, std::string_view descriptor) {
  std::string parameters;
  if (descriptor.starts_with('(')) {
    descriptor.remove_prefix(1);
    while (!descriptor.starts_with(')')) {
      if (!parameters.empty()) parameters += ", ";
      parameters += take_type(descriptor);
    }
    descriptor.remove_prefix(1);
    parameters = fmt::format("({})", parameters);
  }
  return fmt::format("{} {}{}", take_type(descriptor), name, parameters);
}

// Only the flags that mean the same on classes, fields and methods.
std::string modifiers(uint32_t flags) {
  constexpr std::array<std::string_view, 5> words{"public ", "private ", "protected ", "static ", "final "};
  std::string text;
  for (size_t bit = 0; bit < words.size(); ++bit) {
    if ((flags >> bit & 1) != 0) text += words[bit];
  }
  return text;
}

class ClassLister {
 public:
  ClassLister(std::string_view bytes, Listing& listing) : cursor_(bytes), listing_(listing) {
    cursor_.take(magic.size() + 4);
    constants_ = read_constants(cursor_);
  }

  void list() {
    add_heading();
    listing_.begin_section("Fields");
    add_members();
    listing_.begin_section("Methods");
    add_members();
    listing_.begin_section("References");
    for (const Constant& constant : constants_) add_reference(constant);
    listing_.begin_section("Strings");
    for (const Constant& constant : constants_) {
      if (constant.tag == Tag::string) listing_.add(text(Cursor(constant.body).number(2)));
    }
  }

 private:
  std::string_view body(uint32_t index, Tag tag) const {
    if (index >= constants_.size() || constants_[index].tag != tag) fail("bad constant index");
    return constants_[index].body;
  }

  std::string_view text(uint32_t index) const { return body(index, Tag::text); }

  std::string class_name(uint32_t index) const {
    std::string_view name = text(Cursor(body(index, Tag::class_name)).number(2));
    return name.starts_with('[') ? take_type(name) : dotted(name);
  }

  void add_heading() {
    const uint32_t flags = cursor_.number(2);
    const bool is_interface = (flags & interface_flag) != 0;
    listing_.add(modifiers(flags) + (is_interface ? "interface " : "class ") + class_name(cursor_.number(2)));
    if (const uint32_t parent = cursor_.number(2); parent != 0 && !is_interface) {
      listing_.add("  extends " + class_name(parent));
    }
    for (uint32_t count = cursor_.number(2); count > 0; --count) {
      listing_.add((is_interface ? "  extends " : "  implements ") + class_name(cursor_.number(2)));
    }
  }

  void add_members() {
    for (uint32_t count = cursor_.number(2); count > 0; --count) {
      const std::string prefix = modifiers(cursor_.number(2));
      const std::string_view name = text(cursor_.number(2));
      listing_.add(prefix + declaration(name, text(cursor_.number(2))));
      for (uint32_t attributes = cursor_.number(2); attributes > 0; --attributes) {
        cursor_.take(2);
        cursor_.take(cursor_.number(4));
      }
    }
  }

  void add_reference(const Constant& constant) {
    Cursor fields(constant.body);
    if (constant.tag == Tag::class_name) {
      listing_.add(class_name(&constant - constants_.data()));
    } else if (constant.tag >= Tag::field && constant.tag <= Tag::interface_method) {
      const std::string owner = class_name(fields.number(2));
      const std::string_view member = text(Cursor(body(fields.number(2), Tag::name_and_type)).number(2));
      listing_.add(fmt::format("{}.{}", owner, member));
    }
  }

  Cursor cursor_;
  Listing& listing_;
  std::vector<Constant> constants_;
};

}  // namespace

bool is_class_file(std::string_view bytes) {
  return bytes.size() >= 8 && bytes.starts_with(magic) &&
         Cursor(bytes.substr(6)).number(2) >= first_major_version;
}

void list_class_file(std::string_view bytes, Listing& listing) { ClassLister(bytes, listing).list(); }

}  // namespace descry::content
