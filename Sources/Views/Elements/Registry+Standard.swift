import FlipbookScene

extension Registry {
  /// Every built-in element.
  package static let standard: Registry = Registry(
    views + modifiers + paints + components + effects + animations + transitions)

  private static let shapes: [any ShapeElement] = [
    Rectangle(), RoundedRectangle(), Circle(), Ellipse(), Capsule(), PathShape(), Polyline(),
  ]
  private static let styles: [any StyleElement] = [
    ColorStyle(), LinearGradient(), RadialGradient(), AngularGradient(), MeshStyle(),
  ]
  private static let paints: [any Element] = shapes + styles + [Material(), ShaderStyle()]

  private static let views: [any Element] =
    [
      Stack(axis: .horizontal), Stack(axis: .vertical), ZStack(), Grid(), ScrollView(), Spacer(), Divider(), Text(),
      Captions(),
      SymbolView(), Image(), Video(), PipelineView(),
    ]
    + shapes.map { ShapeView($0) } + styles.map { StyleView($0) }

  private static let modifiers: [any Element] = [
    FrameModifier(), Padding(), AspectRatio.given, AspectRatio.fit, AspectRatio.fill, FixedSize(), LayoutPriority(),
    Position(), ZIndex(),
    Layer.background, Layer.overlay, Border(), Mask(), Clip.toShape, Clip.toBounds, Clip.toCorners,
    Offset(), ScaleEffect(), RotationEffect(), Rotation3DEffect(), MatchedGeometry(), GeometryGroup(),
    Opacity(), Hidden(), Blur(), ShadowModifier(), BlendModeModifier(), CompositingGroup.compositing,
    CompositingGroup.drawing,
    ColorFilter.hueRotation, ColorFilter.saturation, ColorFilter.brightness, ColorFilter.contrast,
    ColorFilter.grayscale,
    ColorFilter.invert, ColorFilter.multiply,
    FontModifier(), ForegroundStyle(), TextSetting.alignment, TextSetting.lineLimit, TextSetting.lineSpacing,
    TextSetting.tracking,
    TextSetting.minimumScaleFactor, TextSetting.monospacedDigit, TextSetting.imageScale, TextStroke(), TextRenderer(),
    TransitionModifier(), AnimationModifier(), Tag(), LintIgnore(), ShaderEffect.color, ShaderEffect.distortion,
    ShaderEffect.layer,
    VanishEffect(),
  ]

  private static let animations: [any Element] =
    CurveAnimation.all + [TimingCurve()] + SpringAnimation.all + SpringPreset.all + FixedAnimation.all

  private static let components: [BuiltInDefinition] = [
    .barChart, .lineChart, .donutChart, .progressRing, .counter, .typewriter, .lowerThird, .titleCard, .kenBurns,
  ]

  private static let effects: [BuiltInDefinition] = [
    .pixelate, .wave, .colorShift, .invertColors, .ripple, .chromaticAberration, .vignette, .filmGrain, .gradientMap,
    .water,
    .emboss, .colorPlanes, .infrared, .whiteNoise, .loupe, .shimmer,
  ]

  private static let writtenTransitions: [BuiltInDefinition] = [
    .opacity, .scale, .slide, .move, .push, .offset, .blurReplace, .identity, .blurFade, .iris, .textAppear,
    .dissolveShader,
    .pixellate, .swirl, .vanish, .wipe,
  ]
  private static let transitions: [any Element] = writtenTransitions + [GLTransition()]
}
