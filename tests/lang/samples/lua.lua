--[==[ a ]] long
comment ]==]
local Cart = {}
function Cart:total(rate)
  local text = [[it's
"long"]]
  return items[keys[1]] .. "a\"" -- done
end
