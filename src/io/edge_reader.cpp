#include "io/edge_reader.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "base/error.hpp"
#include "base/output_file.hpp"
#include "io/edge_collector.hpp"
#include "io/edge_columns.hpp"
#include "io/line_reader.hpp"
#include "io/table_reader.hpp"

namespace grnwood {
namespace {

// The score and the statistics of a row.
class EdgeParser {
 public:
  EdgeParser(const TableReader& reader, const EdgeColumns& columns, bool needs_postprocessing)
      : columns_(columns),
        needs_postprocessing_(needs_postprocessing),
        has_numbers_(std::ranges::any_of(reader.head(), [&](const Row& row) {
          const std::string& field = field_at(row, columns.score);
          return is_number(field) && field != "0";
        })) {}

  Edge parse(const Row& row) {
    Edge edge{.score = 1};
    if (columns_.score != EdgeColumns::kNone) parse_score(field_at(row, columns_.score), edge);
    parse_statistic(row, columns_.sign, EdgeStatistic::kSign, edge);
    parse_statistic(row, columns_.stability, EdgeStatistic::kStability, edge);
    parse_statistic(row, columns_.fdr, EdgeStatistic::kFdr, edge);
    parse_statistic(row, columns_.in_prior, EdgeStatistic::kInPrior, edge);
    if (columns_.stimulation != EdgeColumns::kNone && edge.sign == 0) {
      const auto is_set = [&](size_t column) {
        return parse_flag(field_at(row, column)) == true ? 1 : 0;
      };
      edge.sign = static_cast<int8_t>(is_set(columns_.stimulation) - is_set(columns_.inhibition));
    }
    return edge;
  }

  const NumberReader& number_reader() const { return numbers_; }

 private:
  void parse_score(const std::string& field, Edge& edge) {
    const double number = numbers_.read(field).value_or(NAN);
    if (std::isfinite(number)) {
      edge.score = number;
    } else if (const auto sign = parse_sign_word(field)) {
      edge.sign = static_cast<int8_t>(*sign);
    } else if (has_numbers_ || std::isinf(number)) {
      fail_data("the score ", quote(field), " is not a finite number");
    } else if (parse_flag(field) == false) {
      edge.score = 0;
    }
  }

  // Any word is read as an unknown sign, but a malformed number is an error.
  void parse_statistic(const Row& row, size_t column, EdgeStatistic statistic, Edge& edge) const {
    if (column == EdgeColumns::kNone) return;
    const std::string& field = field_at(row, column);
    std::optional<double> value = NumberReader().read(field);
    if (!value && statistic == EdgeStatistic::kSign && std::ranges::none_of(field, is_digit))
      value = parse_sign_word(field).value_or(0);
    if (!value || !set_value(edge, statistic, *value, needs_postprocessing_))
      fail_data("the ", get_name(statistic), " cannot be ", quote(field));
  }

  const EdgeColumns& columns_;
  bool needs_postprocessing_;
  bool has_numbers_;
  NumberReader numbers_;
};

void require_complete_shard(const ShardTag& tag, const TableReader& reader, int64_t edge_count) {
  if (reader.is_terminated() && tag.edge_count.value_or(edge_count) == edge_count) return;
  fail_data("shard ", tag.provenance.shard.text(), " is truncated or was edited: ",
            reader.is_terminated()
                ? concat("it has ", edge_count, " of ", tag.edge_count.value_or(0), " edges")
                : "its last line is incomplete");
}

Network read_edge_table(TableReader& reader, Job& job) {
  const std::string& path = reader.path();
  const EdgeColumns columns = with_error_context(path, [&] { return find_edge_columns(reader); });
  const auto tag =
      with_error_context(path, [&] { return parse_shard_tag(reader.head()[0].back()); });
  EdgeParser parser(reader, columns,
                    tag && Network{.provenance = tag->provenance}.needs_postprocessing());
  EdgeCollector edges;
  Line line;
  if (columns.has_header) reader.next(line);
  while (reader.next(line)) {
    job.check_cancelled();
    const Row row = reader.split(line);
    with_error_context(reader.format_location(line.number), [&] {
      const Edge edge = parser.parse(row);
      Row regulators = split_text(field_at(row, columns.regulator_genes), ";,");
      if (regulators.empty()) regulators.push_back(field_at(row, columns.regulator));
      const std::string& target_field = field_at(row, columns.target);
      for (const std::string& target :
           columns.has_target_lists ? split_text(target_field, ";,") : Row(1, target_field)) {
        for (const std::string& regulator : regulators) edges.add(regulator, target, edge);
      }
    });
  }
  return with_error_context(path, [&] {
    parser.number_reader().require_unambiguous(reader.delimiter());
    Network network = edges.build_network(job);
    network.has_correlation_signs = std::ranges::count(reader.head()[0], "regulation") > 0 &&
                                    std::ranges::count(reader.head()[0], "rho") > 0;
    if (tag) {
      require_complete_shard(*tag, reader, std::ssize(network.edges));
      network.provenance = tag->provenance;
    }
    return network;
  });
}

// CellNOpt and others write the type as 1 or -1.
std::optional<int> parse_interaction_type(const std::string& field) {
  if (field == "1" || field == "-1") return field == "1" ? 1 : -1;
  return parse_sign_word(field);
}

// A SIF file under another name: the second column is an interaction type, and the third is not a
// score.
bool resembles_sif(const std::vector<Row>& rows) {
  const auto is_interaction = [](const Row& row) {
    return row.size() > 2 && parse_interaction_type(row[1]) && !is_number(row[2]) &&
           !parse_sign_word(row[2]);
  };
  return !is_regulator_header(field_at(rows[0], 0)) &&
         2 * std::ranges::count_if(rows, is_interaction) > std::ssize(rows);
}

// A source, an interaction type and any number of targets.
void add_sif_row(const Row& row, EdgeCollector& edges) {
  if (row.size() == 2)
    fail_data("a line of a SIF file needs a source, an interaction type and a target");
  for (size_t column = 2; column < row.size(); ++column) {
    if (is_number(row[column]) && !parse_number<int64_t>(row[column]))
      fail_data(quote(row[column]),
                " is not a target, and SIF has no scores; add the header 'TF', 'sign', 'target', "
                "'importance'");
    const auto sign = static_cast<int8_t>(parse_interaction_type(row[1]).value_or(0));
    edges.add(row[0], row[column], {.score = 1, .sign = sign});
  }
}

// Tabs separate the fields if there are any, and otherwise spaces.
Network read_sif(const std::string& path, Job& job) {
  LineReader reader(path);
  std::vector<std::string> lines;
  for (std::string line; reader.next(line); job.check_cancelled()) lines.push_back(line);
  const bool has_tabs = std::ranges::any_of(
      lines, [](const std::string& line) { return line.find('\t') != std::string::npos; });
  EdgeCollector edges;
  for (size_t index = 0; index < lines.size(); ++index) {
    if (lines[index].starts_with('#')) continue;
    with_error_context(concat(path, ", line ", index + 1), [&] {
      add_sif_row(split_fields(lines[index], has_tabs ? '\t' : ' '), edges);
    });
  }
  return with_error_context(path, [&] { return edges.build_network(job); });
}

}  // namespace

Network read_edges(const std::string& path, Job& job) {
  std::error_code error_code;
  if (std::filesystem::file_size(path, error_code) == 0) return {};
  job.begin_stage("reading", 0);
  const std::string extension = get_extension(path);
  // With a header, it is a table under that name.
  const auto has_header = [](const Row& row) {
    return is_regulator_header(field_at(row, 0)) && std::ranges::any_of(row, is_target_header);
  };
  if (extension == ".sif" && (is_stream(path) || !has_header(TableReader(path).head()[0])))
    return read_sif(path, job);
  if (is_one_of(extension, {".graphml", ".xml", ".dot", ".gv", ".gmt"}))
    fail_data(path, ": this is a graph format or a file of gene sets, not a list of edges");
  TableReader reader(path);
  if (field_at(reader.head()[0], 0).starts_with("<?xml"))
    fail_data(path, ": this is XML, not a list of edges");
  if (!resembles_sif(reader.head())) return read_edge_table(reader, job);
  EdgeCollector edges;
  for (Line line; reader.next(line); job.check_cancelled())
    with_error_context(reader.format_location(line.number),
                       [&] { add_sif_row(reader.split(line), edges); });
  return with_error_context(path, [&] { return edges.build_network(job); });
}

}  // namespace grnwood
