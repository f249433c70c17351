return require("lib/menu").shop("pedlar", {
  text = '"No refunds to the dead."',
  money = "gold",
  price = function(item) return item.price end,
  offer = function(item) return math.floor(item.price / 3) end,
})
