constants:
  action_die: {value: d20, hidden: true}
  save_target: {value: 15, hidden: true}

rules:
  save:
    title: Making a save
    text: >
      Roll a {{ action_die }} and add the ability's bonus. When circumstances give you
      **advantage**, roll twice and keep the higher die. With **disadvantage**, keep the lower.
    inputs:
      bonus: {type: 0..10, signed: true}
      edge:
        type: [plain, advantage, disadvantage]
        title: Circumstances
        default: plain
    let:
      first: action_die
      second: first if edge == "plain" else action_die
      kept: max(first, second) if edge == "advantage" else min(first, second)
    outcomes:
      success:
        when: kept + bonus > save_target
        text: Your total is over {{ save_target }}. You get away with it.
      failure:
        text: Your total is {{ save_target }} or less. What you feared happens.
    chart: {title: Saves by bonus, over: bonus}
    examples:
      - text: A tie is not enough.
        given: {bonus: 3}
        rolls: [12]
        expect: {outcome: failure}
      - text: The lowest roll that saves you.
        given: {bonus: 3}
        rolls: [13]
        expect: {outcome: success}
      - given: {bonus: 3, edge: advantage}
        rolls: [4, 13]
        expect: {outcome: success}
      - given: {bonus: 3, edge: disadvantage}
        rolls: [4, 13]
        expect: {outcome: failure}
      - given: {bonus: 3}
        odds: {success: 2/5}
      - given: {bonus: 3, edge: advantage}
        odds: {success: 16/25}
