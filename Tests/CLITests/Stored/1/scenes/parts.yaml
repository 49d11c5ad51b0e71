animations:
  settle: {spring: {duration: 0.6s, bounce: 0.2}}
transitions:
  rise:
    doc: From below.
    params: {distance: 4}
    modifiers: [{offset: {y: distance * progress}}, {opacity: 1 - progress if inserting else 1}]
    reduceMotion: opacity
    animation: settle
  tilt:
    active: [{rotationEffect: -90}]
    identity: [{rotationEffect: 0}]
effects:
  lifted: {doc: A shadow., params: {height: 2}, modifiers: [{shadow: {radius: height}}]}
components:
  card:
    doc: A view with a margin.
    params: {content: {type: view}}
    body: {slot: content, modifiers: [{padding: 2}, lifted]}
