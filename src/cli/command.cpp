#include "command.hpp"

#include <grnwood/hdf5.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

#include "library_options.hpp"

namespace grnwood::cli {
namespace {

// As in pySCENIC, @FILE after one of its commands expands to the file's lines.
std::vector<std::string> expand_argument_files(const std::vector<std::string>& raw_arguments) {
  if (!std::set<std::string>{"grn", "ctx", "aucell"}.contains(raw_arguments[0]))
    return raw_arguments;
  std::vector<std::string> arguments;
  for (const std::string& argument : raw_arguments) {
    std::ifstream file;
    if (argument.starts_with('@')) file.open(argument.substr(1));
    if (!file.is_open()) arguments.push_back(argument);
    for (std::string line; std::getline(file, line);) arguments.push_back(CLI::detail::trim(line));
  }
  std::erase(arguments, "");
  return arguments;
}

// The index of the first library option with that value in that field, or their count.
int64_t find_library_option(const char* field, std::string_view value) {
  int64_t index = 0;
  while (index < grnwood_option_count() && get_option_field(index, field) != value) ++index;
  return index;
}

// Follows a link whose target does not exist yet too: another output may create it.
std::filesystem::path resolve_path(std::filesystem::path path) {
  constexpr int kMaxLinkCount = 40;
  std::error_code ignored;
  for (int count = 0; count < kMaxLinkCount && std::filesystem::is_symlink(path, ignored); ++count)
    path = path.parent_path() / std::filesystem::read_symlink(path);
  const std::filesystem::path absolute = std::filesystem::absolute(path);
  const std::filesystem::path resolved = std::filesystem::weakly_canonical(absolute, ignored);
  return resolved.empty() ? absolute : resolved;
}

// The parser prints the groups in the order of their first options, and `--help` is the first.
void group_main_options(CLI::App& app) {
  constexpr size_t kMaxUngroupedCount = 30;
  const std::vector<CLI::Option*> options = app.get_options();
  if (options.size() <= kMaxUngroupedCount) return;
  for (CLI::Option* option : options) {
    if (option == app.get_help_ptr() || option->get_required() ||
        is_main_option(option->get_single_name()))
      option->group("Main options");
    else if (option->get_group() == "Options")
      option->group("Other inputs and outputs");
  }
}

}  // namespace

Command::Command(CLI::App& program, const char* name, const char* description,
                 std::initializer_list<std::string_view> groups)
    : app_(*program.add_subcommand(name, description)), config_(make<Config>(grnwood_config_new)) {
  app_.allow_extras();
  app_.add_flag("-q,--quiet", quiet_, "Print no progress and no summary");
  for (const std::string_view group : groups) {
    int64_t index = find_library_option("group", group);
    if (index == grnwood_option_count()) library_options_.insert(find_library_option("key", group));
    for (; index < grnwood_option_count() && get_option_field(index, "group") == group; ++index)
      library_options_.insert(index);
  }
}

void Command::add_alias(const char* flag, const char* key) {
  const int64_t index = find_library_option("key", key);
  const std::string type = get_option_field(index, "type");
  const std::string help = get_option_field(index, "help");
  if (type == "flag") {
    app_.add_flag_callback(
        flag, [this, key] { set(key, "true"); }, help);
    return;
  }
  const auto set_option = [this, key](const CLI::results_t& values) {
    set(key, CLI::detail::join(values));
    return true;
  };
  app_.add_option(flag, set_option, help)
      ->type_name("VALUE")
      ->expected(1, type == "text" ? -1 : 1)
      ->allow_extra_args(type == "text");
}

void Command::add_library_option(int64_t index) {
  const std::string key = get_option_field(index, "key");
  const std::string type = get_option_field(index, "type");
  const std::string group = get_option_field(index, "group");
  const bool is_flag = type == "flag";
  const bool is_gene_list = group == "perturb" && type == "text";
  std::string help = get_option_field(index, "help");
  if (type != "text") {
    help += " (" + (is_flag ? "" : get_option_field(index, "values") + "; ") + "default " +
            get_option_field(index, "default") + ")";
  }
  const auto set_option = [this, key, is_flag, group](const CLI::results_t& values) {
    if (group == "input") has_input_option_ = true;
    set(key, is_flag && values.back().empty() ? "true" : CLI::detail::join(values));
    return true;
  };
  CLI::Option* option = app_.add_option("--" + key, set_option, help)
                            ->group("Options (" + group + ")")
                            ->type_name(is_flag ? "[true|false]" : "VALUE")
                            ->multi_option_policy(is_gene_list ? CLI::MultiOptionPolicy::TakeAll
                                                               : CLI::MultiOptionPolicy::TakeLast);
  if (is_flag) option->expected(0, 1);
}

const std::string& Command::add_input(const char* flag, const char* help, Presence presence) {
  app_.add_option(flag, inputs_.emplace_back(), help)
      ->type_name("FILE")
      ->required(presence == kRequired);
  return inputs_.back();
}

const std::vector<std::string>& Command::add_inputs(const char* name, const char* help,
                                                    Presence presence) {
  app_.add_option(name, input_list_, help)->type_name("FILE")->required(presence == kRequired);
  return input_list_;
}

const std::string& Command::add_output(const char* flag, const char* help, Presence presence) {
  app_.add_option(flag, outputs_.emplace_back(), help)
      ->type_name("PATH")
      ->required(presence == kRequired);
  return outputs_.back();
}

const bool& Command::add_flag(const char* flag, const char* help) {
  app_.add_flag(flag, flags_.emplace_back(false), help);
  return flags_.back();
}

const std::string& Command::add_string_option(const char* flag, const char* help) {
  app_.add_option(flag, strings_.emplace_back(), help);
  return strings_.back();
}

void Command::add_dataset_input(const char* name, const char* role, const char* help,
                                Presence presence) {
  app_.add_option(name, dataset_files_.emplace_back(role, 1).second[0], help)
      ->required(presence == kRequired);
}

void Command::add_dataset_inputs() {
  for (int64_t index = 0; index < grnwood_input_count(); ++index) {
    const auto* role = get<const char*>(grnwood_input_describe, index, "key");
    if (role == std::string_view("model")) continue;  // a flag of the commands that apply one
    std::vector<std::string>& paths = dataset_files_.emplace_back(role, 0).second;
    app_.add_option(std::string("--") + role, paths,
                    get_string(grnwood_input_describe, index, "help"))
        ->type_name("FILE");
  }
}

void Command::on_run(std::function<void()> action) {
  for (const int64_t index : library_options_) add_library_option(index);
  group_main_options(app_);
  app_.callback([this, action = std::move(action)] {
    reject_extras();
    std::ranges::replace(outputs_, std::string("-"), std::string("/dev/stdout"));
    ProgressDisplay display(quiet_);
    display_ = &display;
    action();
  });
}

// The library suggests the closest key for a misspelt option.
void Command::reject_extras() const {
  const std::vector<std::string> extras = app_.remaining();
  if (extras.empty()) return;
  const std::string& extra = extras[0];
  if (!extra.starts_with("--")) {
    throw ApiError(GRNWOOD_INVALID_OPTION, "unexpected argument '" + extra + "'");
  }
  const std::string key = extra.substr(2, extra.find('=') - 2);
  get_string(grnwood_config_get, config(), key.c_str());
  throw ApiError(GRNWOOD_INVALID_OPTION,
                 "option '" + key + "' does not apply to grnwood " + app_.get_name());
}

void Command::set(const std::string& key, const std::string& value) const {
  call(grnwood_config_set, config(), key.c_str(), value.c_str());
}

void Command::set_default(const std::string& key, const std::string& value) const {
  if (get_string(grnwood_config_get, config(), key.c_str()) == "auto") set(key, value);
}

void Command::check_output(const std::string& path, grnwood_output_kind kind) const {
  std::vector<std::string> inputs(inputs_.begin(), inputs_.end());
  inputs.insert(inputs.end(), input_list_.begin(), input_list_.end());
  for (const auto& [role, paths] : dataset_files_) {
    inputs.insert(inputs.end(), paths.begin(), paths.end());
  }
  for (const std::string& input : inputs) {
    std::error_code error_code;
    if (std::filesystem::equivalent(input, path, error_code)) {
      throw ApiError(GRNWOOD_FILE_ERROR,
                     "the output " + path + " would replace the input " + input);
    }
  }
  const std::string checkpoint = get_string(grnwood_config_get, config(), "checkpoint");
  const std::filesystem::path resolved = resolve_path(path);
  if (!resolved_outputs_.insert(resolved).second ||
      (!checkpoint.empty() && resolve_path(checkpoint + "/.") == resolve_path(path + "/."))) {
    throw ApiError(GRNWOOD_INVALID_OPTION, "two outputs would be written to " + path);
  }
  call(grnwood_path_check_output, path.c_str(), kind, config());
}

void Command::write(const Network& network, const std::string& path) const {
  call(grnwood_network_write, network.get(), path.c_str(), config(), monitor());
  print_result(get_string(grnwood_network_summary, network.get()), path);
}

void Command::write(const Table& table, const std::string& path) const {
  call(grnwood_table_write, table.get(), path.c_str(), monitor());
  print_result(get_string(grnwood_table_summary, table.get()), path);
}

void Command::write(const Regulons& regulons, const std::string& path) const {
  call(grnwood_regulons_write, regulons.get(), path.c_str(), monitor());
  print_result(get_string(grnwood_regulons_summary, regulons.get()), path);
}

void Command::print_result(const std::string& summary, const std::string& path) const {
  std::istringstream lines(summary);
  for (std::string line; std::getline(lines, line);)
    line.starts_with("Warning: ") ? print_warning(line + '\n') : print_summary(line + '\n');
  print_summary("Wrote " + path + "\n");
}

std::string Command::get_dataset_path(std::string_view role) const {
  for (const auto& [name, paths] : dataset_files_) {
    if (name == role && !paths.empty()) return paths[0];
  }
  return "";
}

void Command::print_memory_estimate(const Dataset& dataset) const {
  const auto bytes = get<int64_t>(grnwood_dataset_estimate_memory, dataset.get(), config());
  print_summary("Estimated memory: " + std::to_string(bytes / 1'000'000) + " MB\n");
}

bool Command::has_dataset() const {
  return has_input_option_ ||
         std::ranges::any_of(dataset_files_, [](const auto& role) { return !role.second.empty(); });
}

Dataset Command::read_dataset(const std::string& model_path) const {
  std::vector<const char*> roles;
  std::vector<const char*> paths;
  if (!model_path.empty()) {
    roles.push_back("model");
    paths.push_back(model_path.c_str());
  }
  for (const auto& [role, files] : dataset_files_) {
    for (const std::string& file : files) {
      roles.push_back(role);
      paths.push_back(file.c_str());
    }
  }
#ifdef GRNWOOD_WITH_hdf5
  const auto read = grnwood_hdf5_read;
#else
  const auto read = grnwood_dataset_read;
#endif
  auto dataset =
      make<Dataset>(read, roles.data(), paths.data(), std::ssize(paths), config(), monitor());
  for (int64_t index = 0; index < grnwood_option_count(); ++index) {
    if (get_option_field(index, "group") == "input")
      set(get_option_field(index, "key"), get_option_field(index, "default"));
  }
  return dataset;
}

int run_program(int argc, const char* const* argv, void (*add_commands)(Program&)) {
  CLI::App app("Infers gene regulatory networks from expression data.", "grnwood");
  app.set_version_flag("--version", std::string("grnwood ") + grnwood_version());
  app.require_subcommand(1);
  Program program(app);
  add_commands(program);
  try {
    if (argc == 1) throw CLI::CallForHelp();
    std::vector<std::string> arguments = expand_argument_files({argv + 1, argv + argc});
    std::ranges::reverse(arguments);
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kUsageError;
  }
  return 0;
}

}  // namespace grnwood::cli
