import Testing

struct DefinitionFaultTests {
  @Test func statesThatCannotBeBlendedAreRefused() throws {
    try expectAnnotated(
      """
      transitions:
        mixed: {identity: [{overlay: red}], active: [{overlay: {text: x}}]}
      #                                               ^ unmatched-states the same elements
        looped:
          identity: [{overlay: [{forEach: {in: [1], view: circle}}]}]
          active: [{overlay: [{forEach: {in: [1], view: circle}}]}]
      #                        ^ unmatched-states cannot be blended
      body: {circle: teal, show: {at: 1s}, modifiers: [{transition: [mixed, looped]}]}
      """)
  }

  @Test func aPipelineKeepsItsViewsBetweenTwoStates() throws {
    let scratch = try Scratch()
    let shader = try scratch.write(
      "Copy.metal",
      """
      kernel void copy(texture2d<half, access::write> out, texture2d<half> src, uint2 gid [[thread_position_in_grid]]) {
        out.write(src.read(gid), gid);
      }
      """)
    let state = "[{overlay: {pipeline: {shader: '\(shader)', args: {src: {view: circle}}}}}]"
    let scene = """
      transitions: {t: {identity: \(state), active: \(state)}}
      body: {circle: teal, show: {at: 0.2s}, modifiers: [{transition: t}]}
      """
    #expect(try lint(scene) == [])
    withExtendedLifetime(scratch) {}
  }

  @Test func aFaultInABuiltInIsReportedAtEachUse() throws {
    let charts = "body:\n- barChart: {values: [1], format: zz}\n- barChart: {values: [2], format: zz}"
    #expect(try Set(lint(charts).map { $0.span?.line }) == [2, 3])
    let photos = "body:\n- kenBurns: none.png\n- kenBurns: none.png"
    #expect(try lint(photos).map { $0.span?.line } == [2, 3])
  }

  @Test func recordsAreTheSameKeyOnlyIfTheyAreEqual() throws {
    func rules(_ items: String) throws -> [String] {
      try lint("body: {hstack: [{forEach: {in: \(items), key: item, view: circle}}]}").map(\.rule)
    }
    #expect(try rules("[{a: 1}, {b: 1}]") == [])
    #expect(try rules("[{a: 1, b: 2}, {b: 2, a: 1}]") == ["duplicate-item"])
  }

  @Test func aNameAmongDataIsExplained() throws {
    func errors(_ item: String) throws -> [String] {
      try lint("params: {brand: '#f00'}\nbody: {forEach: {in: [\(item)], view: {circle: item}}}").compactMap(\.hint)
    }
    #expect(try errors("brand").map { $0.hasSuffix(#"write "${brand}""#) } == [true])
    #expect(try errors(#""${brand}""#) == [])
  }
}
