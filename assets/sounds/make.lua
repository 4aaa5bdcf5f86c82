-- Synthesises the sounds in this folder: run `lua5.4 make.lua` here. The chime needs oggenc (vorbis-tools).
local RATE = 22050 -- samples a second
local TURN = 2 * math.pi

-- A struck mode: silent before it starts, then a sine that dies away.
local function ring(time, hertz, seconds)
  return time < 0 and 0 or math.sin(TURN * hertz * time) * math.exp(-time / seconds)
end

-- A sine whose pitch slides from one frequency towards another.
local function slide(time, from, to, seconds)
  return math.sin(TURN * (to * time + (from - to) * seconds * (1 - math.exp(-time / seconds))))
end

-- Gives a source of noise with little above that frequency.
local function rumble(hertz)
  local follow, first, second = 1 - math.exp(-TURN * hertz / RATE), 0, 0
  return function()
    first = first + follow * (2 * math.random() - 1 - first)
    second = second + follow * (first - second)
    return second
  end
end

local function write(file, seconds, peak, wave)
  math.randomseed(1)
  local samples, loudest = {}, 0
  for i = 1, math.floor(seconds * RATE + 0.5) do
    samples[i] = wave((i - 1) / RATE)
    loudest = math.max(loudest, math.abs(samples[i]))
  end
  for i, sample in ipairs(samples) do
    samples[i] = string.pack("<i2", math.floor(32767 * peak * sample / loudest + 0.5))
  end
  local format = string.pack("<I2I2I4I4I2I2", 1, 1, RATE, 2 * RATE, 2, 16)
  local chunks = string.pack("<c4c4s4c4s4", "WAVE", "fmt ", format, "data", table.concat(samples))
  local out = assert(io.open(file, "wb"))
  assert(out:write(string.pack("<c4s4", "RIFF", chunks)))
  assert(out:close())
end

write("click.wav", 0.09, 0.5, function(time)
  return ring(time, 1900, 0.004) + 0.6 * ring(time, 620, 0.01) + 0.4 * ring(time - 0.035, 1400, 0.005)
end)

write("pop.wav", 0.18, 0.7, function(time)
  return slide(time, 260, 720, 0.03) * (1 - math.exp(-time / 0.002)) * math.exp(-time / 0.028)
end)

local knock = rumble(500)
write("thud.wav", 0.35, 0.8, function(time)
  return slide(time, 190, 70, 0.03) * math.exp(-time / 0.055) + 2 * knock() * math.exp(-time / 0.02)
end)

local runner = rumble(650)
write("door.wav", 0.8, 0.5, function(time)
  local sliding = math.sin(math.pi * math.min(time / 0.62, 1)) ^ 2
  local latch = ring(time - 0.58, 150, 0.035) + 0.4 * ring(time - 0.58, 480, 0.015)
  return sliding * (runner() + 0.08 * slide(time, 110, 170, 0.3)) + 0.4 * latch
end)

-- Whole numbers of beats and waves in its one second, so that it loops with no seam.
local wash = rumble(550)
write("rotor.wav", 1, 0.5, function(time)
  local beat = math.sin(math.pi * 12 * time) ^ 4
  return beat * (2 * wash() + 0.5 * math.sin(TURN * 84 * time)) + 0.06 * math.sin(TURN * 168 * time)
end)

local function bell(time, hertz)
  return ring(time, hertz, 0.22) + 0.25 * ring(time, 2 * hertz, 0.12) + 0.08 * ring(time, 3 * hertz, 0.06)
end
write("chime.wav", 1.5, 0.5, function(time)
  return bell(time, 784) + bell(time - 0.12, 1175)
end)
assert(os.execute("oggenc --quiet --serial 1 --quality 4 chime.wav"))
assert(os.remove("chime.wav"))
