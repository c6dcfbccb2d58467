// Instantiates enough of the standard library to make a template-heavy module.
#include <algorithm>
#include <deque>
#include <map>
#include <regex>
#include <sstream>
#include <unordered_set>

std::string summarize(const std::string &log) {
  const std::regex entry("(\\w+)=(\\d+)");
  std::map<std::string, std::deque<long>> values;
  for (std::sregex_iterator match(log.begin(), log.end(), entry), end; match != end; ++match)
    values[(*match)[1]].push_back(std::stol((*match)[2]));

  std::ostringstream out;
  for (auto &[key, list] : values) {
    std::stable_sort(list.begin(), list.end());
    out << key << ' ' << list[list.size() / 2] << ' ' << std::unordered_set(list.begin(), list.end()).size() << '\n';
  }
  return out.str();
}
