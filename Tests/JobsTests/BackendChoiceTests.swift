import FlipbookCore
import FlipbookRenderTree
import FlipbookShaderIR
import Synchronization
import Testing

@testable import FlipbookJobs

/// Devices that do as their names say.
private final class FakeGPUs: GPUSupply {
  private final class Failing: RenderBackend {
    private let (rule, after): (String, Double)

    init(_ rule: String, after seconds: Double = 0) { (self.rule, after) = (rule, seconds) }

    func render(_ picture: Picture, into frame: inout Frame) throws {
      if case .opacity(let seconds, _) = picture.root, seconds >= after {
        throw Diagnostic(rule: rule, rule, hint: nil)
      }
    }
  }

  let mayHaveHardware: Bool
  let started: Mutex<[String]> = Mutex([])
  private let names: [String]

  init(_ names: String..., mayHaveHardware: Bool = true) {
    (self.names, self.mayHaveHardware) = (names, mayHaveHardware)
  }

  func devices(withSoftware: Bool) -> [String] { names.filter { withSoftware || $0 != "software" } }

  func start(_ name: String) throws -> GPUBackend {
    started.withLock { $0.append(name) }
    if name == "broken" { throw Diagnostic(rule: "missing-gpu", "no driver", hint: nil) }
    return GPUBackend(name: name, isSoftware: name.hasSuffix("software")) { _, _ in
      switch name {
      case "full": Failing("gpu-memory")
      case "lost at the end": Failing("gpu-lost", after: 1.9)
      default: TimeBackend()
      }
    }
  }
}

struct BackendChoiceTests {
  /// So many jobs of 20 small frames that a GPU pays.
  private static let many: Int = 1_000_000

  private func run(_ choice: BackendChoice, to output: String = "null", source: FakeSource = FakeSource(frameCount: 20))
    throws -> (device: String?, notes: [String], onProcessor: Int)
  {
    let (processor, options) = (TimeBackend(), RenderOptions(jobs: 2, backend: choice))
    var notes: [String] = []
    let statistics = try RenderJob(source: source, output: output, options: options) { _ in processor }
      .run(onDiagnostic: { if $0.severity == .note { notes.append($0.message) } })
    return (statistics.gpu?.name, notes, processor.renders.load(ordering: .relaxed))
  }

  @Test func aShortJobOrABareMachineStartsNoDevice() throws {
    for (preference, jobs, hasFiles) in [
      (.auto, 1, true), (.auto, Self.many, false), (BackendChoice.Preference.cpu, Self.many, true),
    ] {
      let supply = FakeGPUs("card", mayHaveHardware: hasFiles)
      #expect(try run(BackendChoice(preference, jobCount: jobs, supply: supply, cores: 2)) == (nil, [], 20))
      #expect(supply.started.withLock { $0 } == [])
    }
  }

  @Test func manyCoresKeepLightScenesHoweverLong() throws {
    #expect(try run(BackendChoice(.auto, jobCount: Self.many, supply: FakeGPUs("card"), cores: 16)) == (nil, [], 20))
  }

  @Test func aLongBatchStartsTheFirstCardThatWorksOnce() throws {
    let supply = FakeGPUs("broken", "card", "spare")
    let choice = BackendChoice(.auto, jobCount: Self.many, supply: supply, cores: 2)
    for _ in 0..<2 { #expect(try run(choice) == ("card", [], 0)) }
    #expect(supply.started.withLock { $0 } == ["broken", "card"])
  }

  @Test(arguments: ["software", "secretly software"]) func onlyAWishForTheGPUTakesSoftware(name: String) throws {
    #expect(try run(BackendChoice(.auto, jobCount: Self.many, supply: FakeGPUs(name), cores: 2)) == (nil, [], 20))
    #expect(try run(BackendChoice(.gpu, supply: FakeGPUs(name, mayHaveHardware: false))) == (name, [], 0))
  }

  @Test(arguments: [("broken", "no driver"), ("full", "gpu-memory")])
  func aFailedStartIsAStatedFallBackOrAnError(name: String, reason: String) throws {
    let outcome = try run(BackendChoice(.auto, jobCount: Self.many, supply: FakeGPUs(name), cores: 2))
    #expect(outcome == (nil, ["rendering on the processor, since the GPU failed: " + reason], 20))
    #expect(
      #expect(throws: Diagnostic.self) { try run(BackendChoice(.gpu, supply: FakeGPUs(name))) }?.message == reason)
  }

  @Test func aDeviceThatIsLostLaterIsAnError() throws {
    let choice = BackendChoice(.auto, jobCount: Self.many, supply: FakeGPUs("lost at the end"), cores: 2)
    #expect(#expect(throws: Diagnostic.self) { try run(choice) }?.rule == "gpu-lost")
  }

  @Test func theScenesFirstFaultIsReportedAndNotASamples() throws {
    let choice = BackendChoice(.auto, jobCount: Self.many, supply: FakeGPUs("card"), cores: 2)
    let source = FakeSource(frameCount: 20, faultyFrames: [3, 10])
    #expect(#expect(throws: Diagnostic.self) { try run(choice, source: source) }?.rule == "fault-3")
  }

  @Test func aShaderCostsByItsAreaAndItsLoops() {
    let (x, red, more) = (Register(0), Register(1), Register(2))
    let work: [Statement] = [.define(red, .input(.red)), .define(more, .binary(.less, red, x))]
    let span = SourceSpan(file: SourceFile(path: "", text: ""), line: 1, column: 1)
    let loop = Statement.loop(label: 0, work + [.branch(more, then: [.exit(label: 0)], else: [])], span)
    let program = ShaderProgram(
      name: "", kind: .color, variables: [], body: [.define(x, .input(.x)), loop], outputs: [x, x, x, x])
    let call = ShaderCall(
      program: program, arguments: ShaderArguments(), bounds: Rect(x: 0, y: 0, width: 250, height: 250))
    func estimate(_ root: RenderNode) -> CostEstimate {
      CostEstimate([Picture(width: 1000, height: 1000, background: .black, root: root)])
    }
    let plain = estimate(.empty)
    let extra = [1, 2, 4, 400].map { scale in
      estimate(.transform(.scale(x: scale, y: scale), .opacity(1, .effect(call, reach: .zero, .empty))))
        .processorSeconds
        - plain.processorSeconds
    }
    #expect(extra.map { ($0 / extra[0]).rounded() } == [1, 4, 16, 16])
    #expect(estimate(.effect(call, reach: .zero, .empty)).gpuStartSeconds > plain.gpuStartSeconds)
    for node in [
      RenderNode.glyphs([], .shader(call)), .stroke(Path(call.bounds), StrokeStyle(width: 1), .shader(call)),
    ] {
      #expect(estimate(node).processorSeconds == estimate(.fill(Path(call.bounds), .shader(call))).processorSeconds)
    }
  }

  @Test func statisticsGiveTheStartApartFromTheSpeed() {
    var statistics = RenderStatistics(frameNumbers: 0..<100, width: 8, height: 8, jobs: 2, wallSeconds: 0.5)
    #expect(statistics.text.contains("device       the processor\n"))
    statistics.gpu = ("Card", startSeconds: 0.4)
    let lines = ["device       Card\n", "start-up     0.400 s\n", "speed        1000.0 fps after start-up\n"]
    #expect(lines.allSatisfy(statistics.text.contains))
  }
}
