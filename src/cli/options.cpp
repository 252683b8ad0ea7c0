#include <iostream>

#include "command.hpp"
#include "library_options.hpp"

namespace grnwood::cli {
namespace {

void print_heading(const std::string& title) {
  std::cout << "\n## " << title
            << "\n\n| Option | Default | Values | Meaning |\n|---|---|---|---|\n";
}

void print_option(int64_t index) {
  std::cout << "| `" << get_option_field(index, "key") << "` | "
            << get_option_field(index, "default") << " | " << get_option_field(index, "values")
            << " | " << get_option_field(index, "help") << " |\n";
}

void print_reference() {
  std::cout << "# Options\n\n"
               "Each option is a key for `grnwood_config_set`, a keyword in the bindings, and a "
               "`--flag` of the commands\nthat "
               "use its group. This page is the output of `grnwood options`. [Methods](methods.md) "
               "gives the value of\n`auto` in each method.\n";
  print_heading("Main options");
  for (int64_t index = 0; index < grnwood_option_count(); ++index) {
    if (is_main_option(get_option_field(index, "key"))) print_option(index);
  }
  std::string group;
  for (int64_t index = 0; index < grnwood_option_count(); ++index) {
    if (get_option_field(index, "group") != group)
      print_heading(group = get_option_field(index, "group"));
    print_option(index);
  }
}

}  // namespace

// docs/options.md is this command's output.
void add_options(Program& program) {
  program.add("options", "Print the reference of all options, as Markdown", {})
      .on_run(print_reference);
}

}  // namespace grnwood::cli
