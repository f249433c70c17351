_classes: &classes
  - { 1: Knight, description: A sword and armor., value: { name: knight, kit: [sword, jerkin] } }
  - { 1: Hunter, description: A sling that hits from afar., value: { name: hunter, kit: [sling, potion_of_haste] } }
  - { 1: Witch, description: A wand and scrolls., value: { name: witch, kit: [wand, scroll_of_fire, scroll_of_madness] } }
patches:
  town: { append: { rules: [title] } }
  tomb: { set: { params.classes: *classes } }
