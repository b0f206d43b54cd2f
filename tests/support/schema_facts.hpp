// The schema as testdata/schema.txt states it. It shares no code with the library's rows.
#ifndef PREFLITE_TESTS_SUPPORT_SCHEMA_FACTS_HPP_
#define PREFLITE_TESTS_SUPPORT_SCHEMA_FACTS_HPP_

#include <algorithm>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "files.hpp"

namespace test {

using Words = std::vector<std::string>;

// The words of each line of a file in testdata/, without its comments.
inline std::vector<Words> read_rows(const std::string& name) {
  std::vector<Words> rows;
  std::istringstream lines(read_text(SOURCE_DIR "/testdata/" + name));
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line.substr(0, line.find('#')));
    Words row(std::istream_iterator<std::string>(words), {});
    if (!row.empty()) rows.push_back(std::move(row));
  }
  return rows;
}

inline int index_in(const Words& words, const std::string& word) {
  const auto found = std::find(words.begin(), words.end(), word);
  if (found == words.end()) throw std::logic_error("the schema has no " + word + " here");
  return static_cast<int>(found - words.begin());
}

struct SchemaFacts {
  struct Table {
    Words names;  // By slot, as are the others.
    Words types;
    std::vector<int> defaults;
    std::vector<bool> deprecated;
  };

  SchemaFacts() {
    for (const Words& row : read_rows("schema.txt")) {
      if (row[0] == "enum") {
        enum_order.push_back(row[1]);
        enum_types[row[1]] = row[2];
        enums[row[1]].assign(row.begin() + 3, row.end());
      } else if (row[0] == "union") {
        union_order.push_back(row[1]);
        unions[row[1]].assign(row.begin() + 2, row.end());
      } else {
        Table& table = tables[row[1]];
        for (size_t i = 2; i < row.size(); ++i) add_field(table, row[i]);
      }
    }
  }

  Words enum_order;
  Words union_order;
  std::map<std::string, std::string> enum_types;
  std::map<std::string, Words> enums;
  std::map<std::string, Words> unions;  // The member with tag 1 comes first.
  std::map<std::string, Table> tables;

 private:
  static void add_field(Table& table, const std::string& field) {
    const size_t type = field.find(':') + 1;
    const size_t equals = field.find('=');
    table.names.push_back(field.substr(0, type - 1));
    table.types.push_back(field.substr(type, field.find_first_of("=!") - type));
    table.defaults.push_back(equals == std::string::npos ? 0 : std::stoi(field.substr(equals + 1)));
    table.deprecated.push_back(field.back() == '!');
  }
};

inline const SchemaFacts& schema_facts() {
  static const SchemaFacts kFacts;
  return kFacts;
}

}  // namespace test

#endif  // PREFLITE_TESTS_SUPPORT_SCHEMA_FACTS_HPP_
