// The library's options, as the help and the reference show them.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "../client/client.hpp"

namespace grnwood::cli {

inline std::string get_option_field(int64_t index, const char* field) {
  return get_string(grnwood_option_describe, index, field);
}

// The flags that are shown first.
inline constexpr auto kMainOptions = std::to_array<std::string_view>(
    {"expression", "regulators", "pseudotime", "time-series", "prior", "groups", "batch", "layer",
     "min-cells", "method", "top", "max-fdr", "threads", "output", "save-model",
     // of the later steps
     "rankings", "motifs", "min-genes", "score", "quantity", "knockout", "all-regulators",
     "between"});

inline bool is_main_option(std::string_view key) {
  return std::ranges::find(kMainOptions, key) != kMainOptions.end();
}

}  // namespace grnwood::cli
