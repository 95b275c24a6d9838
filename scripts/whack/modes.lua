-- The ways to play. The Mode button goes through them in this order, and a mod may add its own.

---@class whack.Mode
---@field name string
---@field save_key string where its best score is kept in the save
---@field help? string a line under the scoring
---@field speed? { first: number, per_hit: number, top: number } divides the times of the emoji and of BAM!
---@field streak? { hits: integer, top: integer } every so many hits in a row add 1 to the multiplier, up to `top`

---@type whack.Mode[]
return {
  { name = "Classic", save_key = "best" },
  {
    name = "Frenzy",
    save_key = "best_frenzy",
    help = "Each hit speeds it up.\nStreaks multiply points!",
    speed = { first = 0.85, per_hit = 0.01, top = 1.6 },
    streak = { hits = 5, top = 5 },
  },
}
