/// A section of the manual, and the registry of its rules.
package struct RuleTopic: Sendable {
  package let title: String
  package let rules: [any Rule]
}

extension RuleTopic {
  package static let all: [RuleTopic] = ofFile + ofMovie
  /// Those that the text of a scene shows.
  package static let ofFile: [RuleTopic] = [yaml, structure, values, names, modifiers, assets, shaders, otherErrors]
  /// Those that take playing it.
  package static let ofMovie: [RuleTopic] = [timeline, picture]

  static let yaml: RuleTopic = RuleTopic(
    title: "YAML",
    rules: [
      YAMLSyntax(), BadEncoding(), UnquotedColor(), UnquotedHole(), SplitAtComma(), SwallowedComment(), LiteralEscape(),
      DuplicateKey(), BadKey(), YAMLTag(), UnknownAlias(), BadMerge(), SecondDocument(), MixedCommas(),
    ])

  static let structure: RuleTopic = RuleTopic(
    title: "Structure",
    rules: [
      NewerFormat(), UnknownElement(), UnknownKey(), MisplacedModifier(), MissingKey(), EmptyValue(), ConflictingKeys(),
      UnmatchedStates(), DuplicateItem(), DuplicateId(), DuplicateTag(), UnknownTag(), AmbiguousTag(), CircularAnchor(),
      PassedLimit(), CutLayer(),
    ])

  static let values: RuleTopic = RuleTopic(
    title: "Values",
    rules: [
      ExpressionSyntax(), WrongType(), OutOfRange(), NotFinite(), WrongStage(), CircularDuration(), UnknownFunction(),
      WrongArguments(), UnknownField(), BadIndex(), EmptyList(), BadFormat(), BadPath(), BadFormula(),
      UnknownLanguage(), UnknownRegion(), UnmatchedRow(), UnspokenPhrase(), WrongCount(), MissingHole(),
      ForeignHole(), IfOnTime(), EndlessSpring(), MissingUnit(), RadiansAsDegrees(),
    ])

  static let names: RuleTopic = RuleTopic(
    title: "Names",
    rules: [
      UnknownName(), ReservedName(), DuplicateDefinition(), CircularImport(), CircularDefinition(), CircularName(),
      UnusedDefinition(), UnusedParam(), UnusedState(), UnusedLet(), UnusedImport(), UnsetState(), ShadowedName(),
      ShadowedDefinition(), IgnoredKey(), UnknownRule(),
    ])

  static let modifiers: RuleTopic = RuleTopic(
    title: "Modifiers",
    rules: [
      OverriddenModifier(), TextlessModifier(), ClippedShadow(), UnroundedBackground(), UnresizableImage(),
      PositionedTransition(), UnmodifiedElse(),
    ])

  static let assets: RuleTopic = RuleTopic(
    title: "Assets",
    rules: [
      UnreadableFile(), UnreadableImage(), UndrawnFeature(), UnplayedAnimation(), UnreadableMedia(), UnreadableFont(),
      MissingFont(), MissingGlyph(),
      UnknownSymbol(), RemotePicture(), UnreadableData(), UnseenCaption(), SkippedCue(),
    ])

  static let shaders: RuleTopic = RuleTopic(
    title: "Shaders",
    rules: [
      ShaderSyntax(), ShaderName(), ShaderTypeRule(), ShaderInclude(), ShaderLink(), ShaderKindRule(),
      ShaderAmbiguous(),
      ShaderArgumentsRule(), ShaderRecursion(), ShaderUnsupported(), ShaderLimit(),
    ])

  package static let otherErrors: RuleTopic = RuleTopic(title: "Other faults", rules: OtherError.all)

  static let timeline: RuleTopic = RuleTopic(
    title: "Timeline",
    rules: [
      UnplayedTransition(), HiddenTransition(), UnmatchedGeometry(), IdleChange(), EmptyShow(), LateEvent(),
      CutOffAnimation(), RingingSpring(), LateMedia(), MissedStart(), TrimPastEnd(), CutOffSound(), SilentClip(),
      LoudSound(), MissingDuration(),
    ])

  static let picture: RuleTopic = RuleTopic(
    title: "Picture",
    rules: [
      TruncatedText(), BrokenWord(), ClippedText(), TextOffCanvas(), CoveredText(), OverlappingText(), LowContrast(),
      SmallText(), BriefText(), FastCaption(), CoveredByApp(), NeverVisible(), EnlargedImage(), Flashing(),
      ShortSampleOffset(),
      DrawingError.endlessLoop, DrawingError.tooManyLayers, DrawingError.tooManyParticles, DrawingError.strayWrite,
      DrawingError.tooMuchOverdraw,
    ])
}

extension [RuleTopic] {
  package var rules: [any Rule] { flatMap(\.rules) }
}
