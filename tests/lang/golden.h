// The sample of each language, and comparison with a file of expected answers.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "base/file.h"
#include "lang/language.h"

namespace descry::test {

struct Sample {
  std::string file_name;  // The language's name, and an extension that selects it.
  std::string text;
  const lang::Language* language;
};

inline std::vector<Sample> read_samples(const lang::Languages& languages) {
  std::vector<Sample> samples;
  for (const fs::directory_entry& entry : fs::directory_iterator("../lang/samples")) {
    const std::string name = entry.path().filename();
    const std::string text = read_file(entry.path());
    samples.push_back({name, text, &languages.detect(name, text)});
  }
  std::sort(samples.begin(), samples.end(),
            [](const Sample& left, const Sample& right) { return left.file_name < right.file_name; });
  return samples;
}

inline void expect_file_holds(const fs::path& path, const std::string& actual) {
  if (std::getenv("DESCRY_UPDATE_GOLDEN") != nullptr) write_file_atomically(path, actual);
  EXPECT_EQ(read_file(path), actual) << "To accept this, run again with DESCRY_UPDATE_GOLDEN=1.";
}

}  // namespace descry::test
