-- The campaign: a run of races, each on a larger board than the last. It ends at the first loss, or after the last.
local campaign = {}

---@class buttons.Race
---@field office string
---@field pairs integer
---@field seconds number

---@class buttons.Campaign
---@field number integer the race that is being run
---@field votes integer won so far

---@type buttons.Race[]
campaign.races = {
  { office = "Councillor", pairs = 4, seconds = 25 },
  { office = "Mayor", pairs = 6, seconds = 35 },
  { office = "Governor", pairs = 8, seconds = 50 },
  { office = "Senator", pairs = 10, seconds = 65 },
  { office = "President", pairs = 12, seconds = 80 },
}
campaign.votes_per_pair = 100
campaign.votes_per_second = 10 -- left on the clock at a win

---@return buttons.Campaign
function campaign.new() return { number = 1, votes = 0 } end

---@param run buttons.Campaign
---@return buttons.Race
function campaign.race(run) return campaign.races[math.min(run.number, #campaign.races)] end

---The pictures for a race, each twice: the first ones in the sets, or all of them if there are too few.
---@param race buttons.Race
---@param sets buttons.Set[]
---@return string[]
function campaign.files(race, sets)
  local files, seen = {}, {}
  for _, set in ipairs(sets) do
    for _, file in ipairs(set.files) do
      if not seen[file] and #files < race.pairs * 2 then
        seen[file], files[#files + 1], files[#files + 2] = true, file, file
      end
    end
  end
  return files
end

---Adds the votes of a race that has ended.
---@param run buttons.Campaign
---@param pairs_found integer
---@param seconds_left integer
function campaign.count_votes(run, pairs_found, seconds_left)
  run.votes = run.votes + pairs_found * campaign.votes_per_pair + seconds_left * campaign.votes_per_second
end

---The race that follows this round, if it was won and was not the last.
---@param run? buttons.Campaign
---@param round buttons.Round
---@return buttons.Race?
function campaign.next_race(run, round)
  if run and round.phase == "won" then return campaign.races[run.number + 1] end
end

return campaign
