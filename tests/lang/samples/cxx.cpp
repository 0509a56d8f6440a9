namespace shapes {
constexpr long big = 1'000'000 + 0xFF'FF;
const char* raw = u8R"x(not )" closed
// nor a comment)x";
struct Circle {
  double area(char unit = u8'm') const { return 3.14 /* pi */ * radius; }
  double radius;
};
}
