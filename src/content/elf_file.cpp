#include "content/elf_file.h"

#include <fmt/core.h>
#include <gelf.h>

#include <memory>
#include <unordered_set>

#include "base/error.h"
#include "base/unicode.h"

namespace descry::content {
namespace {

// Shorter runs of printable bytes are mostly accidents.
constexpr size_t min_string_size = 4;

[[noreturn]] void fail(std::string_view reason = elf_errmsg(-1)) {
  throw Error(ErrorKind::invalid_input, fmt::format("cannot read it as ELF: {}", reason));
}

// The size of the printable character at `position`, or 0.
size_t printable_size(std::string_view bytes, size_t position) {
  const Character character = character_at(bytes, position);
  const bool is_control = character.code < ' ' || (character.code >= 0x7F && character.code < 0xA0);
  return is_control || character.code == U'\uFFFD' ? 0 : character.size;
}

class ElfLister {
 public:
  ElfLister(Elf* elf, Listing& listing) : elf_(elf), listing_(listing) {
    GElf_Ehdr header;
    if (gelf_getehdr(elf, &header) == nullptr) fail("its header is damaged");
    // libelf takes a file that has lost its end for one without sections.
    if (header.e_shnum > 1 && elf_nextscn(elf, nullptr) == nullptr) fail("it ends too soon");
    if (elf_getshdrstrndx(elf, &section_names_) != 0) fail();
  }

  void list() {
    listing_.begin_section("Symbols");
    for_each_section([&](Elf_Scn* section, const GElf_Shdr& header) {
      if (header.sh_type == SHT_SYMTAB || header.sh_type == SHT_DYNSYM) add_symbols(section, header);
    });
    listing_.begin_section("Strings");
    for_each_section([&](Elf_Scn* section, const GElf_Shdr& header) {
      if (holds_strings(header)) add_strings(section);
    });
  }

 private:
  void for_each_section(const auto& visit) {
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_, section)) != nullptr;) {
      GElf_Shdr header;
      if (gelf_getshdr(section, &header) == nullptr) fail();
      visit(section, header);
    }
  }

  std::string_view string_at(size_t table, size_t offset) {
    const char* start = elf_strptr(elf_, table, offset);
    const std::string_view text = start == nullptr ? "" : start;
    listing_.budget().spend(text.size());
    return text;
  }

  bool holds_strings(const GElf_Shdr& header) {
    if (header.sh_type == SHT_NOBITS || (header.sh_flags & SHF_COMPRESSED) != 0) return false;
    const std::string_view name = string_at(section_names_, header.sh_name);
    return (header.sh_flags & SHF_STRINGS) != 0 || name == ".dynstr" || name.starts_with(".rodata") ||
           name.starts_with(".data");
  }

  void add_symbols(Elf_Scn* section, const GElf_Shdr& header) {
    // libelf would inflate a compressed table of names, outside our budget.
    GElf_Shdr names;
    if (gelf_getshdr(elf_getscn(elf_, header.sh_link), &names) == nullptr) fail();
    if ((names.sh_flags & SHF_COMPRESSED) != 0) return;
    Elf_Data* data = elf_getdata(section, nullptr);
    if (data == nullptr) fail();
    listing_.budget().spend(data->d_size);
    GElf_Sym symbol;
    for (int index = 0; gelf_getsym(data, index, &symbol) != nullptr; ++index) {
      add_once(string_at(header.sh_link, symbol.st_name));
    }
  }

  void add_strings(Elf_Scn* section) {
    const Elf_Data* data = elf_rawdata(section, nullptr);
    if (data == nullptr) fail();
    listing_.budget().spend(data->d_size);
    const std::string_view bytes(static_cast<const char*>(data->d_buf), data->d_size);
    for (size_t begin = 0, end = 0; begin < bytes.size(); begin = ++end) {
      for (size_t size = 0; end < bytes.size() && (size = printable_size(bytes, end)) > 0;) end += size;
      if (end - begin >= min_string_size) add_once(bytes.substr(begin, end - begin));
    }
  }

  void add_once(std::string_view text) {
    if (seen_.insert(text).second) listing_.add(text);
  }

  Elf* elf_;
  Listing& listing_;
  size_t section_names_ = 0;
  std::unordered_set<std::string_view> seen_;
};

}  // namespace

void list_elf(std::string_view bytes, Listing& listing) {
  static const bool is_ready = elf_version(EV_CURRENT) != EV_NONE;
  // libelf asks for a writable image, but writes to it only when asked to change the file.
  const std::unique_ptr<Elf, decltype(&elf_end)> elf(
      is_ready ? elf_memory(const_cast<char*>(bytes.data()), bytes.size()) : nullptr, elf_end);
  if (elf == nullptr) fail();
  ElfLister(elf.get(), listing).list();
}

}  // namespace descry::content
