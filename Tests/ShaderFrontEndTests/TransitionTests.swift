import FlipbookShaderFrontEnd
import FlipbookShaderIR
import Testing

struct TransitionTests {
  static let samples: [Sample] = [
    Sample("mod takes the divisor's sign", [2, 1, 1, 0], "return vec4(mod(-x, y), mod(p, 2.0), atan(0.0, x));"),
    Sample("mix is exact at both ends", [3, 5, 3, 5], "return vec4(mix(p * 1e9, p, 1.0), mix(p, p * 1e9, 0.0));"),
    Sample(
      "vectors compare as wholes", [1, 0, 1, 1],
      "return vec4(p == vec2(3, 5), p != p.st, all(lessThan(p, vec2(6))), (x > y) ^^ true);"),
    Sample(
      "out and inout copy back", [5, 3, 8, 2], "float sum; f(p.yx, sum); return vec4(p.yx.yx, sum, g(list));",
      after: """
        #ifdef GL_ES
        precision mediump float;
        #endif
        const float list[2] = float[](1.0, 2.0);
        void f(inout highp vec2 v, out float sum) { v = v.yx; sum = v.x + v.y; }
        float g(in float[2] a) { a[0] = 0.0; return a[0] + a[a.length() - 1]; }
        """),
    Sample(
      "globals can be written", [12, 5, 1, 0],
      "bump(); bump(); S s = S(y, ivec2(1)); return vec4(total, s.a, mat3(mat2(x))[2].zy);",
      after: "struct S { float a; ivec2 b; }; float total = 10.0 + progress; void bump(void) { total++; }"),
  ]

  @Test(arguments: samples) func follows(sample: Sample) throws {
    #expect(try glsl(sample.body, after: sample.declarations) == sample.expected)
  }

  @Test func uniformsTakeTheirDefaultsFromComments() throws {
    let library = compile(
      """
      uniform float speed; // = -0.4 ; // slow
      uniform vec2 a, b; // = vec2(0.5)
      uniform ivec2 cells /* = ivec2(4, 3) */;
      uniform bool flips;// =1
      uniform float ratio;
      uniform float bare; // no default
      uniform sampler2D map;
      vec4 transition(vec2 uv) { return vec4(speed, b.y, cells.y, flips); }
      """, as: "wipe.glsl")
    let parameters = try #require(library.entryPoints.first?.parameters(as: .transition))
    #expect(parameters.map(\.name) == ["speed", "a", "b", "cells", "flips", "bare", "map"])
    #expect(parameters.map(\.typeName) == ["float", "float2", "float2", "int2", "bool", "float", "texture"])
    #expect(parameters.map(\.defaultValue) == [[-0.4], [0.5, 0.5], [0.5, 0.5], [4, 3], [1], nil, nil])
    var shader = try evaluator(library)
    shader.arguments.uniforms = [Float(1), 2, 3, 4, 5].words + [6, 7, 1]
    #expect(try shader.run() == [1, 5, 7, 1])
  }

  @Test func lookupsCountFromTheBottom() throws {
    let text = "vec4 transition(vec2 uv) { return mix(getFromColor(uv), getToColor(uv), progress) * ratio; }"
    var shader = try evaluator(compile(text, as: "fade.glsl"))
    shader.inputs = [.x: 0.5, .y: 0.25, .progress: 0.25, .ratio: 2]
    shader.sample = { texture, sampler, x, y in
      [x, y, texture == .destination ? 1 : 0, sampler.address == .clampToEdge ? 1 : 0]
    }
    #expect(try shader.run() == [1, 1.5, 0.5, 2])
  }

  @Test func glslIsStricterThanMetal() {
    let library = compile("vec4 transition(vec2 uv) {\nint n = 0.5;\nreturn 1.0; }", as: "bad.glsl")
    #expect(
      library.diagnostics.map(\.summary) == [
        "2:9 expected `int`, but this is `float`", "3:8 expected `vec4`, but this is `float`",
      ])
  }
}
