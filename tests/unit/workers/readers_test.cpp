#include <set>

#include "base/json.h"
#include "base/unicode/utf8.h"
#include "corpus/text_encoding.h"
#include "corpus_support.h"

namespace corpusmill {
namespace {

/// Texts that are not blank, and are full of what means something in one format or another.
Texts tricky_texts(Random& random, size_t count) {
  const std::array marks = {"\"",      "\"\"", ",", ";", "\t", "\n", "\r\n", "\\", "}", "],", "\n\nWARC/1.0\r\n",
                            " a word "};
  Texts texts(count);
  for (std::string& text : texts) {
    for (uint64_t part = random.below(6); part > 0; --part) text += marks.at(random.below(marks.size()));
    text += "some words, then " + awkward_text(random, 10);
    for (uint64_t part = random.below(6); part > 0; --part) text += marks.at(random.below(marks.size()));
    std::erase_if(text, [](unsigned char byte) { return byte < '\t' || (byte > '\r' && byte < ' '); });
  }
  return texts;
}

/// A damaged file may be refused or give other texts, but nothing worse may happen.
void check_damage(const std::string& name, std::string bytes, std::string_view marks, Random& random) {
  for (int edit = 0; edit < 3; ++edit) {
    bytes[random.below(bytes.size())] =
        edit == 0 ? static_cast<char>(random.next()) : marks[random.below(marks.size())];
  }
  if (random.below(3) == 0) bytes.resize(random.below(bytes.size()));
  CAPTURE(name, bytes);
  Texts texts;
  try {
    texts = read_all(name, bytes, {.needs_ids = true, .needs_positions = true, .is_quiet = true}).texts;
  } catch (const Error& error) {
    REQUIRE(error.cause() == Cause::bad_input);
  }
  REQUIRE(std::ranges::all_of(texts, is_valid_utf8));
}

std::string as_csv(const Texts& texts, char delimiter, std::string_view line_end) {
  std::string file = fmt::format("id{0}text{0}n{1}", delimiter, line_end);
  for (size_t row = 0; row < texts.size(); ++row) {
    std::string cell;
    for (const char byte : texts[row]) cell.append(byte == '"' ? 2 : 1, byte);
    if (cell.find_first_of(std::string("\"\r\n") + delimiter) != std::string::npos) {
      cell = fmt::format(R"("{}")", cell);
    }
    file += fmt::format("{2}{0}{3}{0}7{1}", delimiter, line_end, row, cell);
  }
  return file;
}

TEST_CASE("CSV gives its cells, whatever divides them, and never crashes when damaged", "[fuzz]") {
  Random random{21};
  for (int round = 0; round < rounds(200); ++round) {
    const Texts texts = tricky_texts(random, 1 + random.below(6));
    const std::string file = as_csv(texts, ",;\t|" [round % 4], std::array { "\n", "\r\n", "\r" }.at(round % 3));
    CAPTURE(file);
    REQUIRE(read_all(std::array{"a.csv", "a.txt", "a", "a.json", "a.tsv"}.at(round % 5), file).texts == texts);
    check_damage("a.csv", file, "\",;\t\n\r\\", random);
  }
}

TEST_CASE("in a table without quoting, no quote swallows a row", "[fuzz]") {
  Random random{22};
  const std::array cells = {"\"opens", "closes\"", "2\" thick", "\"Said,\" so", "plain"};
  for (int round = 0; round < rounds(100); ++round) {
    Texts texts = {"2\" thick"};
    while (texts.size() < 12) texts.emplace_back(cells.at(random.below(cells.size())));
    std::string file = "id\ttext\n";
    for (const std::string& text : texts) file += "1\t" + text + "\n";
    REQUIRE(read_all("a.tsv", file).texts == texts);
  }
}

TEST_CASE("a CSV row is named by its number, and a cut inside quotes is damage") {
  std::string file = "Title,\n\nid,text\n" + as_csv(Texts(60000, "two\nlines of a cell"), ',', "\n").substr(10);
  CHECK_THROWS_WITH(read_all("a.csv", file), ContainsSubstring("row 4: it has 3 cells, and the header has 2"));
  file = as_csv(Texts(60000, "two\nlines of a cell"), ',', "\n");
  CHECK(read_all("a.csv", file + "1,a,b,c\n,,\n2,,3\n").totals.records == 60002);
  CHECK_THROWS_WITH(read_all("a.csv", file + "1,\"cut sh"),
                    ContainsSubstring("cut short") && ContainsSubstring("row 60002"));
  CHECK_THROWS_WITH(read_all("a.csv", as_csv({std::string(3 << 20, ',')}, ',', "\n"), {.max_document_bytes = 2 << 20}),
                    ContainsSubstring("input.max_document_mb"));
}

std::string as_wet(const Texts& texts) {
  std::string file = "WARC/1.0\r\nWARC-Type: warcinfo\r\nContent-Length: 3\r\n\r\na:b\r\n\r\n";
  for (const std::string& text : texts) {
    file += fmt::format("WARC/1.1\r\nWARC-Type: conversion\r\ncontent-length: {}\r\n\r\n{}\r\n\r\n", text.size(), text);
  }
  return file;
}

TEST_CASE("WET gives its bodies, and fails if it is cut inside a record", "[fuzz]") {
  Random random{23};
  for (int round = 0; round < rounds(200); ++round) {
    const Texts texts = tricky_texts(random, 3);
    const std::string file = as_wet(texts);
    REQUIRE(read_all(round % 2 == 0 ? "a.wet" : "a.txt", file).texts == texts);
    REQUIRE_THROWS_AS(read_all("a.wet", file.substr(0, file.size() - 5 - random.below(texts.back().size() + 40))),
                      DamagedFile);
    check_damage("a.wet", file, "\r\n:09", random);
  }
}

std::string as_base64_lines(const Texts& texts) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string file;
  for (const std::string& text : texts) {
    for (size_t bit = 0; bit < (text.size() + 2) / 3 * 24; bit += 6) {
      const auto byte = [&](size_t at) { return at < text.size() ? static_cast<uint8_t>(text[at]) : 0; };
      file += bit >= text.size() * 8 ? '=' : kDigits[(byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63];
    }
    file += '\n';
  }
  return file;
}

TEST_CASE("base64 lines are decoded, and words that only look like them are not", "[fuzz]") {
  Random random{24};
  for (int round = 0; round < rounds(200); ++round) {
    const Texts texts = tricky_texts(random, 5);
    REQUIRE(read_all("text", as_base64_lines(texts), {.is_quiet = true}).texts == texts);
    check_damage("text", as_base64_lines(texts), "=\n A", random);
    std::string words;
    const std::string_view letters = std::array{"ACGT", "0123456789abcdef", "etaoinshr"}.at(round % 3);
    for (size_t at = 1; at <= 330; ++at) words += at % 33 == 0 ? '\n' : letters[random.below(letters.size())];
    REQUIRE(read_all("a.txt", words).texts == Texts{words});
  }
  const Texts many = tricky_texts(random, 500);
  CHECK(read_in_pieces("text", as_base64_lines(many), 5000, {}).texts == many);
}

std::string tar_member(const std::string& name, const std::string& bytes) {
  std::string header(512, '\0');
  const auto put = [&](size_t offset, std::string_view field) { header.replace(offset, field.size(), field); };
  put(0, name);
  put(100, "0000644");
  put(124, fmt::format("{:011o}", bytes.size()));
  put(148, "        0");
  put(257, "ustar");
  put(263, "00");
  unsigned sum = 0;
  for (const unsigned char byte : header) sum += byte;
  put(148, fmt::format("{:06o}{}", sum, '\0'));
  return header + bytes + std::string((512 - bytes.size() % 512) % 512, '\0');
}

const std::string kTarEnd(1024, '\0');

TEST_CASE("a tar archive gives its members' documents, and fails wherever it is cut", "[fuzz]") {
  Random random{25};
  for (int round = 0; round < rounds(100); ++round) {
    const Texts texts = tricky_texts(random, 3);
    const std::string members =
        tar_member("./a.json", Json{{"text", texts[0]}}.dump(1)) + tar_member("README.md", "no") +
        tar_member("._b.txt", "no") + tar_member("b.wet.gz", gzipped(as_wet({texts[1]}))) +
        tar_member("c.tar.zst", zstd_compressed(tar_member("c.csv", as_csv({texts[2]}, ',', "\n")) + kTarEnd));
    const Read read = read_all("a.tar", members + kTarEnd, {.needs_positions = true, .is_quiet = true});
    REQUIRE(read.texts == texts);
    REQUIRE(read.positions == std::vector<uint64_t>{0, 1, 2});
    const size_t size = round % 2 == 0 ? random.below(members.size()) : 512 * random.below(members.size() / 512 + 1);
    CAPTURE(size);
    REQUIRE_THROWS_AS(read_all("a.tar", members.substr(0, size), {.is_quiet = true}), DamagedFile);
    check_damage("a.tar", members + kTarEnd, "07/x", random);
  }
}

TEST_CASE("small members share batches, and each still answers for its own records", "[threads]") {
  Random random{30};
  Texts texts = tricky_texts(random, 3000);
  texts[1000] = std::string(2 << 20, 'x');
  std::string members;
  for (size_t index = 0; index < texts.size(); ++index) {
    const std::string line = Json{{"id", index}, {index % 700 == 0 ? "body" : "text", texts[index]}}.dump();
    members += tar_member("a.jsonl", line + (index % 900 == 0 ? "\noops\n" : ""));
  }
  const Read read = read_all("a.tar", members + kTarEnd, {.needs_ids = true, .is_quiet = true}, 3);
  CHECK((read.texts == texts));
  CHECK(read.ids.back() == "2999");
  CHECK(read.totals.bad_records == 4);
  CHECK_THROWS_WITH(read_all("a.tar", members + tar_member("b.jsonl", "oops\n") + kTarEnd, {.is_quiet = true}),
                    ContainsSubstring("a.tar/b.jsonl:1: "));
}

std::string as_json(const Texts& texts, int layout, int indent) {
  using Ordered = nlohmann::ordered_json;
  Ordered whole;
  std::string stream;
  for (size_t row = 0; row < texts.size(); ++row) {
    const Ordered record = {{"id", row}, {"text", texts[row]}};
    const std::string key = std::to_string(row * 7);
    if (layout == 0) stream += record.dump(2, ' ', indent > 0) + (indent > 0 ? "\n" : "");
    if (layout == 1) whole["response"]["docs"].push_back(record);
    if (layout == 2) whole[key] = record;
    for (const char* column : {"text", "id"}) {
      if (layout == 3) whole[column][key] = record[column];
      if (layout == 4) whole[column].push_back(record[column]);
    }
  }
  return layout == 0 ? stream : whole.dump(indent, ' ', indent > 0);
}

TEST_CASE("JSON gives its records in every layout, and fails wherever it is cut", "[fuzz]") {
  Random random{26};
  for (int round = 0; round < rounds(300); ++round) {
    const Texts texts = tricky_texts(random, 3);
    const std::string file = as_json(texts, round % 5, round % 3 - 1);
    CAPTURE(file);
    const Read read = read_all(round % 2 == 0 ? "a.json" : "a.txt", file, {.needs_ids = true, .is_quiet = true});
    REQUIRE(read.texts == texts);
    REQUIRE(read.ids == Texts{"0", "1", "2"});
    REQUIRE_THROWS_AS(read_all("a.json", file.substr(0, file.size() - 2 - random.below(20)), {.is_quiet = true}),
                      Error);
    check_damage("a.json", file, "[]{},:\"\\\n", random);
  }
}

TEST_CASE("every format reads the same past its first chunks, on several threads", "[threads]") {
  Random random{27};
  Texts texts = tricky_texts(random, 4000);
  texts[2000] = std::string(3 << 20, '"') + std::string(1 << 20, '\\');
  const std::string columns = as_json(texts, 4, -1);
  for (const auto& [name, file] :
       std::vector<std::pair<std::string, std::string>>{{"a.csv", as_csv(texts, ',', "\r\n")},
                                                        {"a.wet", as_wet(texts)},
                                                        {"base64", as_base64_lines(texts)},
                                                        {"stream.json", as_json(texts, 0, 1)},
                                                        {"key.json", as_json(texts, 1, -1)},
                                                        {"index.json", as_json(texts, 2, 1)},
                                                        {"frame.json.zst", zstd_compressed(as_json(texts, 3, -1))},
                                                        {"a.tar", tar_member("a.json", columns) + kTarEnd}}) {
    CAPTURE(name);
    const Read read = read_all(name, file, {.needs_ids = true, .needs_positions = true, .is_quiet = true}, 3);
    CHECK((read.texts == texts));
    CHECK(std::set(read.positions.begin(), read.positions.end()).size() == texts.size());
  }
}

TEST_CASE("a path through lists joins the turns that have a text", "[fuzz]") {
  const std::string lines =
      R"({"id": "a", "messages": [{"role": "user", "content": "x"}, {"content": null}, {"tool": 1}, {"content": "y"}]})"
      "\n"
      R"({"messages": [{"content": [{"type": "image"}, {"type": "text", "text": "z"}]}, {"content": ""}]})"
      "\n{\"messages\": []}\n{\"messages\": [{\"content\": 5}]}\n{\"messages\": [{\"role\": \"user\"}]}\n";
  const Read read = read_all("a.jsonl", lines);
  CHECK(read.texts == Texts{"x\ny", "z\n"});
  CHECK(read.totals.null_texts == 1);
  CHECK(read.totals.bad_records == 2);
  Random random{28};
  for (int round = 0; round < rounds(300); ++round) check_damage("a.jsonl", lines, "[]{},:\"\\n", random);
}

TEST_CASE("a broken first line does not make JSON lines an indented record") {
  for (const char* first : {R"({"text": "cut)", R"({"text": "a",)", R"({"text": "a", "b": {"c": 1})"}) {
    const Read read =
        read_all("a.json", std::string(first) + "\n{\"text\": \"b\"}\n{\n  \"text\": [\n    \"c\"\n  ]\n}\n");
    CHECK(read.texts == Texts{"b"});
  }
}

TEST_CASE("a separator cuts the same wherever the pieces of a file start", "[fuzz]") {
  Random random{29};
  const std::array parts = {"a", "word ", "\n", "\r\n", " ", "-", "--", "\u4E2D", "<|endoftext|>", "<|"};
  for (int round = 0; round < rounds(30); ++round) {
    std::string text;
    while (text.size() < 30000) text += parts.at(random.below(parts.size()));
    const ReadOptions options{.separator = round % 2 == 0 ? "--" : "<|endoftext|>", .needs_positions = true};
    const Read whole = read_all("a.txt", text, options);
    const Read pieces = read_in_pieces("a.txt", text, 2000 + random.below(3000), options);
    REQUIRE(pieces.texts == whole.texts);
    REQUIRE(pieces.positions == whole.positions);
    REQUIRE(std::ranges::none_of(whole.texts, [&](const std::string& document) {
      return document.empty() || document.find(options.separator) != std::string::npos;
    }));
  }
  CHECK(read_all("a.txt", "a --- b----\r\nc", {.separator = "--"}).texts == Texts{"a", "- b", "c"});
  CHECK(read_all("a.txt", "a\r\n%\r\n5 %\r%\rb\n", {.separator = "\n%\n"}).texts == Texts{"a", "5 %", "b"});
  CHECK(read_all("a.txt", "It ends with <|endoftext|>.").texts == Texts{"It ends with <|endoftext|>."});
}

TEST_CASE("a legacy encoding is refused where it starts, and stray bytes are not") {
  const auto times = [](size_t count, std::string_view line) {
    std::string lines;
    while (count-- > 0) lines += line;
    return lines;
  };
  const std::string valid = times(90000, "blåbær på øya\n");
  CHECK_THROWS_WITH(read_all("a.txt", valid + times(20, "caf\xE9\nplain\n"), {.text_unit = TextUnit::line}),
                    ContainsSubstring("a.txt:90001: ") && ContainsSubstring("--encoding"));
  CHECK_THROWS_WITH(read_all("a.txt", times(8, times(50, "plain\n") + "it\x92s\n")), ContainsSubstring("a.txt:51: "));
  CHECK(read_all("a.txt", times(50, "caf\xE9\nblåbær\nøya\n")).totals.replaced_characters == 50);
  CHECK(read_all("a.txt", valid + times(50, "cut \xE4\xB8\n")).totals.replaced_characters == 50);
  CHECK(read_all("a.txt", times(3, times(50, "plain\n") + "it\x92s\n")).totals.replaced_characters == 3);
  CHECK_THROWS_WITH(checked_encoding("klingon"), ContainsSubstring("--encoding"));
}

}  // namespace
}  // namespace corpusmill
