class_name Upgrade
extends Resource

enum Rarity { COMMON, UNCOMMON, RARE }

@export var title := ""
@export var rarity := Rarity.COMMON
@export var max_level := 5
@export var tags: Array[String] = []
@export var needs: Array[Upgrade] = []
