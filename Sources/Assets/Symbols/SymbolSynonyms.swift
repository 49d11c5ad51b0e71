/// The symbol nearest in meaning to each word that is not its name. These are only suggested, never drawn.
let symbolSynonyms: [String: String] = wordTable(
  """
  airplane: aeroplane flight plane
  arrow.clockwise: goforward redo refresh reload restart retry rotate
  arrow.counterclockwise: gobackward memories reset undo
  arrow.repeat: circlepath loading spinner sync
  arrow.right: arrow
  arrows.move: drag move
  award: crown laurel prize ribbon
  bag: backpack purse
  balloon: birthday celebration party
  battery.50percent: battery batteryblock
  bell: notification notify reminder
  bicycle: bike cycling
  bolt: electric energy flash thunder zap
  book: library read reading
  box.arrow.in.right: login signin
  briefcase: business job luggage work
  bug: debug insect
  building: city company office
  calendar: date event schedule
  camera: aperture lens livephoto
  car: automobile convertible steeringwheel suv vehicle
  cart: buy checkout purchase shopping trolley
  chart.bar: analytics chart graph statistics stats
  checkmark: accept confirm done ok success tick yes
  checkmark.seal: seal verified
  chevron.left: back previous
  chevron.right: chevron next
  circle: oval ring
  circle.half: righthalf
  clock: time
  cloud: icloud weather
  cloud.rain: rain
  code.slash: developer programming swift
  cpu: chip processor
  creditcard: pay payment
  cup.and.saucer: cafe coffee drink tea
  cup.straw: waterbottle wineglass
  diagram.2: branch merge
  display: computer desktop monitor screen
  doc: page paper scroll
  doc.on.clipboard: paste
  doc.on.doc: copy duplicate
  dollarsign: dollar money price
  earbuds: airpod airpodspro earphones
  egg.fried: carrot food fork frying meal restaurant
  ellipsis: more
  envelope: email letter
  exclamationmark.triangle: alert caution danger error warning
  eye: preview show visibility visible
  eye.slash: hidden hide invisible
  face.smiling: emoji face happy smile
  film: cinema movie popcorn theatermasks
  flame: burn fireplace
  folder: directory
  gamecontroller: arcade game gamepad gaming
  gear: cog cogs config configuration options preferences settings
  gem: jewel
  gift: present
  globe: earth internet language web world
  graduationcap: education school student
  hand.index: click finger hand tap touch
  hand.thumbsdown: dislike thumbsdown
  hand.thumbsup: clap like thumbsup
  heart: favorite favourite love
  heart.pulse: cardio dumbbell fitness health stethoscope
  hifispeaker: homepod
  hospital: doctor medical staroflife
  house: home
  info.circle: about information
  key: passkey password
  lightbulb: brain bulb flashlight idea light
  line.3.horizontal: hamburger menu
  link: chain personalhotspot url
  lock: padlock private secure
  magnifyingglass: find lookup magnifier magnify zoom
  map: directions route
  mappin: gps marker place
  message: comment conversation sms
  minus: remove
  moon: bed dark moonphase moonrise moonset night sleep zzz
  music.note: audio guitars music pianokeys song
  paintpalette: color colour paint theme
  paperclip: attach attachment
  pencil: draw edit scribble signature write
  people: friends group team users
  person: account avatar contact figure human man profile user woman
  photo: gallery pano picture
  play: playpause
  plus: add create new
  printer: print
  questionmark.circle: faq help
  rectangle.portrait.and.arrow.right: exit logout signout
  shield: protection security
  shippingbox: package parcel
  slider.horizontal.3: adjust slider tune
  smartphone: cellphone mobile
  sparkles: fireworks glitter
  speaker.slash: mute silent
  speaker.wave.2: loud sound volume
  square: rectangle
  star: rating
  storefront: store
  tag: label
  telephone: call
  thermometer: temperature
  trash: bin delete dustbin garbage rubbish trashcan wastebasket
  tree: forest leaf nature plant
  trophy: champion winner
  tv: appletv television
  video: camcorder facetime
  wand.and.stars: wand
  wifi: wireless
  xmark: cancel close dismiss
  """)
