import Testing

/// Caches go by content.
@Suite struct EditedFileTests {
  @Test func anImageAndAShaderThatKeepTheirSizeAndDateAreReadAgain() throws {
    let space = try Workspace(scene: "")
    try space.write("{image: a.svg, modifiers: [{colorEffect: a.metal}]}")
    for (fill, channels, expected) in [
      ("f00", "rgba", [255, 0, 0]), ("0f0", "rgba", [0, 255, 0]), ("0f0", "rbga", [0, 0, 255]),
    ] {
      try space.files.write(
        "a.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' width='16' height='16'><path fill='#\(fill)' d='M0 0h16v16H0'/></svg>")
      try space.files.write("a.metal", "[[stitchable]] half4 f(float2 p, half4 c) { return c.\(channels); }")
      try space.succeed(
        "touch -d @1000000000 a.svg a.metal; XDG_CACHE_HOME=$PWD FLIPBOOK_SHADERS=native flipbook render scene.yaml -o a.png"
      )
      #expect(try space.pixels(of: "a.png")[0].prefix(3).map(Int.init) == expected)
    }
  }
}
