import Testing

struct DeclarationTests {
  static let samples: [Sample] = [
    Sample(
      "overloads", [1, 2, 3, 4], "return float4(f(x), f(half(x) * 2.0h), f(short(x)), f(p));",
      after: """
        int f(float) { return 1; } int f(half) { return 2; } int f(int) { return 3; } int f(float2) { return 4; }
        """),
    Sample(
      "a call sees only the overloads above it", [1, 2, 0, 0], "return float4(early(), f(x), 0, 0);",
      after: "int f(float2) { return 1; } int early() { return f(1.0); } int f(float) { return 2; }"),
    Sample(
      "the source wins a tie with the library", [42, 3, 3, 5], "return float4(abs(-x), metal::abs(-x), abs(-p));",
      after: "float abs(float v) { return 42; }"),
    Sample(
      "prototypes and default arguments", [6, 15, 0, 0], "return float4(f(x), f(x, y), 0, 0);",
      after: "float f(float a, float b = 2); float f(float a, float b) { return a * b; }"),
    Sample(
      "structs copy by value", [3, 9, 7, 0],
      "Outer a = {{x, y}, {1, 2}}; Outer b = a; b.inner.u = 9; Inner c = {.v = 7}; return float4(a.inner.u, b.inner.u, c.v, c.u);",
      after: "typedef struct { float u, v; } Inner; struct Outer { Inner inner; int list[2]; };"),
    Sample(
      "arrays of structs with arrays", [8, 0, 5, 1],
      """
      Item items[3]; int i = x - 1; items[i].weights[i - 1] = 8; items[i].at = p; Item last = items[i];
      return float4(last.weights[1], items[1].weights[1], last.at.y, items[0].scale);
      """, after: "struct Item { float2 at; float weights[2]; float scale = 1; };"),
    Sample(
      "constructors, methods and static members", [7, 14, 10, 1],
      """
      Counter c(x); c.add(1).add(x); Counter d = Counter::make(); Counter e;
      return float4(c.get(), c.twice(), d.get(), e.get());
      """,
      after: """
        class Counter {
         public:
          static constexpr constant float start = 10;
          Counter() : Counter(1) {}
          explicit Counter(float first) : total{first} {}
          static Counter make() { return Counter(start); }
          thread Counter &add(float v) { this->total += v; return *this; }
          float get() const { return total; }
          float twice() const;
         private:
          float total;
        };
        float Counter::twice() const { return get() * 2; }
        """),
    Sample(
      "operators", [16, -30, 18, 5],
      "Complex a{x, y}; Complex b = -(a * a); Complex c = b; c += 2; return float4(b.re, b[1], float(c), a[1]);",
      after: """
        struct Complex {
          float re, im;
          Complex operator-() const { return {-re, -im}; }
          void operator+=(float v) { re += v; }
          float operator[](int i) const { return i == 0 ? re : im; }
          operator float() const { return re; }
        };
        Complex operator*(Complex a, const thread Complex &b) {
          return Complex{a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
        }
        """),
    Sample(
      "bases", [6, 5, 3, 0], "Disc d(x, y); return float4(d.doubled(), d.radius, read(d), 0);",
      after: """
        struct Shape { float size; Shape(float s) : size(s) {} float doubled() { return size * 2; } };
        struct Disc : Shape { float radius; Disc(float s, float r) : Shape(s), radius(r) {} };
        float read(const thread Shape &s) { return s.size; }
        """),
    Sample(
      "enums", [0, 6, 1, 2],
      "Mode m = Mode(int(x) - 2); const int k = 2; enum { local = k }; return float4(first, third, m == Mode::on, local);",
      after: "enum Order { first, second = 5, third }; enum class Mode : uchar { off, on };"),
    Sample(
      "namespaces and aliases", [6, 2, 9, 5],
      "using namespace a; using Pair = vec<Real, 2>; Pair q = p; return float4(b::f(x), k, ::k2 + a::b::g(), q.y);",
      after: """
        typedef float Real; constant float k2 = 7;
        namespace a { constant float k = 2; namespace b { float f(float v) { return v * k; } float g(); } }
        float a::b::g() { return k; }
        """),
    Sample(
      "function templates", [9, 25, 8, 243],
      "float list[2] = {x, y}; return float4(square(p), total(list), power<5>(x));",
      after: """
        template <typename T> T square(T v) { return v * v; }
        template <class T, int N> T total(thread T (&items)[N]) { T s = 0; for (T v : items) s += v; return s; }
        template <int N> float power(float v) { if constexpr (N == 0) return 1; else return v * power<N - 1>(v); }
        """),
    Sample(
      "class templates", [5, 3, 2, 0],
      "Stack<Box<float>> s; s.push({x}); s.push({y}); float a = s.pop().value, b = s.pop().value; return float4(a, b, s.room(), s.count);",
      after: """
        template <typename T> struct Box { T value; };
        template <typename T, int N = 2> struct Stack {
          T items[N]; int count = 0;
          void push(T v) { items[count++] = v; }
          T pop() { return items[--count]; }
          int room() const { return N; }
        };
        """),
    Sample(
      "local structs, and functions as arguments", [6, 9, 2, 0.75],
      """
      const int k = 2; struct Local { float v; float scaled() { return v * k; } int spare() { return k; } };
      Box<Local> box = {{x}};
      if (int n = y - x) return float4(box.item.scaled(), apply(square, x), n, x * 1073741824 / 4294967296);
      return 0;
      """,
      after: """
        template <typename T> struct Box { T item; };
        template <typename F> float apply(F f, float v) { return f(v); }
        float square(float v) { return v * v; }
        """),
    Sample(
      "constrained templates", [1, 2, 1, 15],
      "float T = x; if (T * 2 > y) T = (T) * y; return float4(kind(x), kind(3), kind(half2(p)), T);",
      after: """
        template <typename T, typename = enable_if_t<is_floating_point_v<T>>> int kind(T) { return 1; }
        template <typename T> typename enable_if<is_integral<T>::value, int>::type kind(T) { return 2; }
        """),
    Sample(
      "constant expressions size arrays", [36, 16, 0, 0],
      "float a[area(3)], b[max(2, 4)]; static_assert(area(2) == 4, \"no\"); return float4(sizeof(a), sizeof(b), 0, 0);",
      after: "constexpr int area(int n) { return n * n; }"),
    Sample(
      "stages do not disturb effects", [3, 3, 3, 3], "return x;",
      after: """
        void put(texture2d<half, access::write> out) { out.write(half4(0), uint2(0)); }
        kernel void fill(texture2d<half, access::write> out [[texture(0)]], uint2 at [[thread_position_in_grid]]) {
          put(out);
        }
        [[fragment]] half4 shade(float4 place [[position]]) { return half4(place); }
        """),
  ]

  @Test(arguments: samples) func follows(sample: Sample) throws {
    #expect(try metal(sample.body, after: sample.declarations) == sample.expected)
  }
}
