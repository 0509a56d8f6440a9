// The results of `descry search`, as text or as one JSON object for each line.
#pragma once

#include "service/files.h"
#include "terminal/common_options.h"
#include "terminal/line_printer.h"
#include "terminal/viewpoint.h"

namespace descry::terminal {

class SearchPrinter {
 public:
  SearchPrinter(Output& output, const Viewpoint& viewpoint, const CommonOptions& options);

  // What print() needs of each file.
  query::LineOptions lines_wanted() const;
  void print(const service::Session& session, const query::FileHit& hit);

 private:
  void print_json(std::string_view path, const service::Session& session, const service::File& file,
                  const query::Line* line);
  void print_line_fields(const query::Line& line);
  void print_label(std::string_view key, std::string_view label);

  Output& output_;
  const Viewpoint& viewpoint_;
  const CommonOptions& options_;
  bool is_for_people_;
  LinePrinter lines_;
};

}  // namespace descry::terminal
