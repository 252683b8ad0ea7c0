// Helpers for the fuzz targets, which use only the public header.
#pragma once

#include <grnwood/grnwood.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

// Called with each input. It must produce a result or a clear error.
void run_fuzz_input(std::string_view input);

// Calls a C function, and returns whether it succeeded. Aborts on an internal or out-of-memory
// error.
template <class Function, class... Arguments>
bool try_call(Function function, Arguments... arguments) {
  grnwood_error* error = nullptr;
  const grnwood_status status = function(arguments..., &error);
  if (status == GRNWOOD_INTERNAL_ERROR || status == GRNWOOD_OUT_OF_MEMORY) {
    std::cerr << grnwood_error_message(error) << '\n';
    std::abort();
  }
  grnwood_error_free(error);
  return status == GRNWOOD_OK;
}

using Config = std::unique_ptr<grnwood_config, decltype(&grnwood_config_free)>;

inline void set_options(grnwood_config* config,
                        std::initializer_list<std::pair<const char*, const char*>> options) {
  for (const auto& [key, value] : options) {
    if (!try_call(grnwood_config_set, config, key, value)) std::abort();
  }
}

inline Config make_small_config() {
  grnwood_config* config = nullptr;
  grnwood_config_new(&config, nullptr);
  set_options(config, {{"threads", "1"},
                       {"trees", "2"},
                       {"genes", "4"},
                       {"cells", "24"},
                       {"resamples", "1"},
                       {"grid-points", "5"},
                       {"screen-pairs", "10"}});
  return {config, grnwood_config_free};
}

// Writes a file in a per-process temporary directory, and returns its path.
inline std::string write_temporary_file(const char* name, std::string_view content) {
  static const struct TemporaryDirectory {
    std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("grnwood-fuzz-" + std::to_string(getpid()));
    TemporaryDirectory() { std::filesystem::create_directory(path); }
    TemporaryDirectory(const TemporaryDirectory&) = delete;
    TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
    ~TemporaryDirectory() {
      std::error_code ignored;
      std::filesystem::remove_all(path, ignored);
    }
  } directory;
  std::filesystem::remove(directory.path / name);
  std::ofstream(directory.path / name, std::ios::binary) << content;
  return directory.path / name;
}

// Removes and returns the prefix of `input` up to the next form feed.
inline std::string_view take_section(std::string_view& input) {
  const std::string_view section = input.substr(0, input.find('\f'));
  input.remove_prefix(std::min(input.size(), section.size() + 1));
  return section;
}
