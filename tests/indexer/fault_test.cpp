// Whatever happens to the process or the disk, the old snapshot or the new one opens whole.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <random>
#include <thread>

#include "base/hash.h"
#include "fixture/indexed_tree.h"
#include "support/rounds.h"

namespace descry::test {
namespace {

using ::testing::AnyOf;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

// Counts down the calls that write; the one that reaches zero fails as on a full disk.
std::atomic<int>& calls_until_failure() {
  static std::atomic<int> calls = -1;
  return calls;
}

bool should_fail() {
  if (calls_until_failure() < 0) return false;
  if (calls_until_failure()-- != 0) return false;
  errno = ENOSPC;
  return true;
}

void write_version(const IndexedTree& tree, unsigned version) {
  for (unsigned number = 0; number < 6; ++number) {
    std::string text;
    for (unsigned line = 0; line < 300; ++line)
      text += fmt::format("int name_{}_{};\n", number, line * (number < 3 ? version : 1));
    tree.write(fmt::format("{}.c", number), text);
  }
}

size_t files_in(const fs::path& directory) { return std::distance(fs::directory_iterator(directory), {}); }

void expect_tidy_and_fresh(const IndexedTree& tree) {
  tree.update();
  EXPECT_EQ(tree.dump(), tree.dump_of_fresh_index());
  EXPECT_TRUE(tree.data().check().empty());
  constexpr size_t lock_manifest_and_catalog = 3;
  EXPECT_EQ(files_in(tree.data().path()),
            tree.data().read_manifest().segments.size() + lock_manifest_and_catalog);
}

TEST(Faults, AFailureAtEachWriteAndSyncLosesNothing) {
  int call = 0;
  for (bool failed = true; failed; ++call) {
    IndexedTree tree;
    write_version(tree, 1);
    tree.update();
    const std::string before = tree.dump();
    write_version(tree, 2);
    calls_until_failure() = call;
    try {
      tree.update();
      failed = false;
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), HasSubstr("No space left on device"));
    }
    EXPECT_EQ(calls_until_failure().exchange(-1) < 0, failed) << "a failure went unnoticed at call " << call;
    EXPECT_THAT(tree.dump(), AnyOf(before, tree.dump_of_fresh_index())) << call;
    expect_tidy_and_fresh(tree);
  }
  EXPECT_GT(call, 15);
}

TEST(Faults, AKillAtAnyMomentLosesNothing) {
  const fs::path program = fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "descry-full";
  IndexedTree tree;
  const std::string command = fmt::format("'{}' index . --data ../data -q --no-history", program.native());
  write_version(tree, 1);
  const auto start = std::chrono::steady_clock::now();
  tree.shell(command);
  const std::chrono::duration<double> whole_run = std::chrono::steady_clock::now() - start;

  std::mt19937 random(test::seed());
  for (unsigned version = 2; version < 2 + rounds(20); ++version) {
    const std::string before = tree.dump();
    write_version(tree, version);
    const double delay = std::uniform_real_distribution<>(0.001, whole_run.count() * 1.5)(random);
    tree.shell(fmt::format("timeout -s KILL {:.4f} {} || true", delay, command));
    ASSERT_THAT(tree.dump(), AnyOf(before, tree.dump_of_fresh_index())) << version;
    if (version % 3 == 0) expect_tidy_and_fresh(tree);
  }
}

TEST(Faults, DamageIsNamedNeverBelievedAndMendedByTheNextUpdate) {
  IndexedTree tree;
  write_version(tree, 1);
  tree.update();
  const std::string sound = tree.dump();
  const Hits sound_hits = tree.search("me_2_1");
  std::mt19937 random(test::seed());
  for (unsigned round = 0; round < rounds(50); ++round) {
    const store::Manifest manifest = tree.data().read_manifest();
    const std::string name =
        std::array{manifest.segments[0].name, manifest.catalog.name, std::string("manifest")}.at(random() %
                                                                                                 3);
    std::string bytes = read_file(tree.data().path() / name);
    const size_t position = random() % 4 == 0 ? bytes.size() - 1 - random() % 80 : random() % bytes.size();
    if (random() % 5 == 0) {
      bytes.resize(position);
    } else {
      bytes[position] = static_cast<char>(bytes[position] ^ 1 << random() % 8);
    }
    write_file_atomically(tree.data().path() / name, bytes);
    // A new service, since the tree's own still maps the sound file.
    const IndexedTree reader(tree.data());
    try {
      ASSERT_EQ(reader.search("me_2_1"), sound_hits) << round;
      ASSERT_EQ(reader.dump(), sound) << round;
    } catch (const Error& error) {
      ASSERT_THAT(error.what(), HasSubstr(name + " is damaged")) << round;
    }
    ASSERT_THAT(tree.data().check(), ::testing::ElementsAre(HasSubstr(name))) << round;
    expect_tidy_and_fresh(tree);
  }
}

TEST(Faults, OnlyTheDamagedSegmentIsRebuilt) {
  IndexedTree tree;
  write_version(tree, 1);
  tree.update();
  tree.write("z.c", "int later;\n");
  tree.update();
  fs::remove(tree.data().path() / tree.data().read_manifest().segments.back().name);
  EXPECT_EQ(tree.update().files_analysed, 1U);
}

TEST(Faults, ANewerFormatIsRefusedUntouched) {
  IndexedTree tree;
  tree.update();
  std::string bytes = read_file(tree.data().path() / "manifest");
  constexpr size_t footer_size = 48;
  constexpr size_t hashed_size = 32;
  const size_t footer = bytes.size() - footer_size;
  bytes[footer + hashed_size - 4] = 2;
  const uint64_t hash = hash64(std::string_view(bytes).substr(footer, hashed_size));
  bytes.replace(footer + hashed_size, sizeof hash, store::bytes_of(std::span(&hash, 1)));
  write_file_atomically(tree.data().path() / "manifest", bytes);
  const std::string before = tree.shell("cksum ../data/*");
  EXPECT_THAT([&] { tree.update(); }, ThrowsMessage<Error>(HasSubstr("use a newer descry")));
  EXPECT_EQ(tree.shell("cksum ../data/*"), before);
}

TEST(Faults, TwoIndexersAndAReaderDoNotCollide) {
  IndexedTree tree;
  write_version(tree, 1);
  tree.update();
  std::atomic<int> running = 2;
  const auto index_repeatedly = [&](const std::string& name) {
    for (int round = 0; round < 10; ++round) {
      tree.write(name, std::to_string(round));
      EXPECT_NO_THROW(tree.update());
    }
    --running;
  };
  const std::jthread first(index_repeatedly, "first");
  const std::jthread second(index_repeatedly, "second");
  while (running > 0) EXPECT_EQ(tree.search("name_5_299").size(), 1U);
  expect_tidy_and_fresh(tree);
}

}  // namespace

// The linker routes the project's calls here; the labels are the names that it expects.
ssize_t real_write(int, const void*, size_t) asm("__real_write");
int real_fsync(int) asm("__real_fsync");
int real_rename(const char*, const char*) asm("__real_rename");
ssize_t failing_write(int descriptor, const void* bytes, size_t size) asm("__wrap_write");
int failing_fsync(int descriptor) asm("__wrap_fsync");
int failing_rename(const char* from, const char* to) asm("__wrap_rename");

ssize_t failing_write(int descriptor, const void* bytes, size_t size) {
  return should_fail() ? -1 : real_write(descriptor, bytes, size);
}
int failing_fsync(int descriptor) { return should_fail() ? -1 : real_fsync(descriptor); }
int failing_rename(const char* from, const char* to) { return should_fail() ? -1 : real_rename(from, to); }

}  // namespace descry::test
