#include "http/message.h"

#include <gtest/gtest.h>
#include <zlib.h>

#include <random>

#include "base/error.h"
#include "http/compression.h"
#include "http/json.h"

namespace descry::http {
namespace {

TEST(Message, AnyBytesSurviveEncoding) {
  for (unsigned seed = 0; seed < 500; ++seed) {
    std::mt19937 random(seed);
    std::string text(random() % 20, '\0');
    for (char& byte : text) byte = static_cast<char>(random());
    const Pairs parameters = {{"q", text}, {text + "x", ""}};
    ASSERT_EQ(decode_parameters(encode_parameters(parameters)), parameters) << "seed " << seed;
    ASSERT_EQ(decode_path(encode_path(text)), text) << "seed " << seed;
  }
  EXPECT_EQ(encode_path("C#/gtk+/50%.txt"), "C%23/gtk%2B/50%25.txt");
}

TEST(Message, ReadsWhatBrowsersLeaveUnescaped) {
  EXPECT_EQ(decode_parameters("q=a[0]|b=c+d&&flag"), (Pairs{{"q", "a[0]|b=c d"}, {"flag", ""}}));
  EXPECT_EQ(decode_path("/gtk+/a%20b"), "/gtk+/a b");
  for (const char* broken : {"%", "a%2", "%zz", "100%"}) EXPECT_THROW(decode_path(broken), Error) << broken;
}

TEST(Message, FindsACookieAmongOthers) {
  const Request request{.headers = {{"cookie", R"(xa=1; a="b%2Cc"; odd=100%; bare)"}}};
  EXPECT_EQ(request.cookie("a"), "b,c");
  EXPECT_EQ(request.cookie("odd"), "100%");
  EXPECT_EQ(request.cookie("x"), "");
}

TEST(Json, IsAlwaysValidUtf8) { EXPECT_EQ(to_text(Json("a\xff\n")), "\"a\uFFFD\\n\""); }

TEST(Json, RefusesDeepNestingAndWrongTypes) {
  EXPECT_THROW(parse_json(std::string(100'000, '[')), Error);
  EXPECT_THROW(text_member(parse_json(R"({"a": 1})"), "a"), Error);
  EXPECT_THROW(text_member(parse_json("[]"), "a"), Error);
  EXPECT_EQ(text_member(parse_json(R"({"a": null})"), "a"), "");
}

TEST(Compression, FollowsWhatTheClientAccepts) {
  const auto wants = [](const char* accepted) {
    return wants_compression({.headers = {{"accept-encoding", accepted}}});
  };
  EXPECT_TRUE(wants("br, gzip"));
  EXPECT_TRUE(wants("gzip;q=0.5"));
  EXPECT_FALSE(wants("gzip;q=0"));
  EXPECT_FALSE(wants("br"));
  EXPECT_FALSE(
      wants_compression({.headers = {{"accept-encoding", "gzip"}, {"sec-fetch-site", "cross-site"}}}));
}

TEST(Compression, GivesGzipOfLongTextOnly) {
  std::string text(50'000, 'x');
  Response image{.content_type = "image/png", .body = text};
  compress(image);
  EXPECT_EQ(image.body, text);

  Response page = plain_text(text);
  compress(page);
  ASSERT_LT(page.body.size(), 1000U);
  std::string unpacked(text.size(), '\0');
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(page.body.data()),
                  .avail_in = static_cast<uInt>(page.body.size()),
                  .next_out = reinterpret_cast<Bytef*>(unpacked.data()),
                  .avail_out = static_cast<uInt>(unpacked.size())};
  ASSERT_EQ(inflateInit2(&stream, MAX_WBITS + 16), Z_OK);
  EXPECT_EQ(inflate(&stream, Z_FINISH), Z_STREAM_END);
  inflateEnd(&stream);
  EXPECT_EQ(unpacked, text);
}

}  // namespace
}  // namespace descry::http
