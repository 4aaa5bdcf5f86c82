-- Usage: lua5.4 plane_numbers.lua PLANES TICKS (or luajit)
-- plane.lua's model as fast as Lua gets: on bare numbers, with no vectors and no host.
-- Prints the processor time of a tick in milliseconds, then each plane's last position.
local sqrt, abs, min, ceil = math.sqrt, math.abs, math.min, math.ceil
local sin, cos, acos = math.sin, math.cos, math.acos
local atan = rawget(math, "atan2") or math.atan

local THROW_SPEED, AIR_EFFECT, GRAVITY = 10, 0.5 * 1.293 * 0.12, 9.8
local BASE_DRAG, STALL_DRAG, NOSE_RATE = 0.005, 0.0315, 0.8
local DEGREES, GENTLE_TURN, MAX_STEPS = 180 / math.pi, 0.06, 100

local function step(plane, speed, dt)
  local vx, vy, vz, x, y, z, w = plane.vx, plane.vy, plane.vz, plane.qx, plane.qy, plane.qz, plane.qw
  local ux, uy, uz = 2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)
  local upward = ux * vx + uy * vy + uz * vz
  local ahead = 2 * (x * z + y * w) * vx + 2 * (y * z - x * w) * vy + (1 - 2 * (x * x + y * y)) * vz
  local attack = -atan(upward, ahead) * DEGREES
  local effect, drag = AIR_EFFECT * speed * dt, BASE_DRAG + (STALL_DRAG * abs(attack)) ^ 5
  local turn, kept = effect * attack, 1 - effect * (drag < 1 and drag or 1)

  local along = upward / (speed * speed)
  ux, uy, uz = ux - vx * along, uy - vy * along, uz - vz * along
  local lift = speed * turn / sqrt(ux * ux + uy * uy + uz * uz)
  vx, vy, vz = vx * kept + ux * lift, vy * kept + uy * lift, vz * kept + uz * lift
  if turn > GENTLE_TURN or turn < -GENTLE_TURN then
    local scale = speed * kept / sqrt(vx * vx + vy * vy + vz * vz)
    vx, vy, vz = vx * scale, vy * scale, vz * scale
  end
  vy = vy - GRAVITY * dt
  plane.vx, plane.vy, plane.vz = vx, vy, vz
  plane.x, plane.y, plane.z = plane.x + vx * dt, plane.y + vy * dt, plane.z + vz * dt

  -- To look along the path is to yaw and then pitch, each as a half angle's sine and cosine, not yet scaled.
  local level = sqrt(vx * vx + vz * vz)
  local pitchSine, pitchCosine, yawSine, yawCosine =
    -vy, sqrt(level * level + vy * vy) + level, vx, level + vz
  if vz < 0 then
    yawSine, yawCosine = level - vz, vx
  end
  local scale = 1
    / sqrt((pitchSine * pitchSine + pitchCosine * pitchCosine) * (yawSine * yawSine + yawCosine * yawCosine))
  yawSine, yawCosine = yawSine * scale, yawCosine * scale
  local lx, ly, lz, lw =
    yawCosine * pitchSine, yawSine * pitchCosine, -yawSine * pitchSine, yawCosine * pitchCosine

  local cosine, new = x * lx + y * ly + z * lz + w * lw, NOSE_RATE * dt
  local old, size = 1 - new, abs(cosine)
  if size < 1 - 1e-11 then
    local arc = acos(size)
    old, new = sin(old * arc), sin(new * arc)
  end
  new = cosine < 0 and -new or new
  x, y, z, w = x * old + lx * new, y * old + ly * new, z * old + lz * new, w * old + lw * new
  size = sqrt(x * x + y * y + z * z + w * w)
  plane.qx, plane.qy, plane.qz, plane.qw = x / size, y / size, z / size, w / size
end

local function speedOf(plane)
  return sqrt(plane.vx * plane.vx + plane.vy * plane.vy + plane.vz * plane.vz)
end

local function update(plane, dt)
  local speed = speedOf(plane)
  local gain = AIR_EFFECT * speed * dt * DEGREES
  local steps = gain <= 1 and 1 or min(MAX_STEPS, ceil(gain))
  step(plane, speed, dt / steps)
  for _ = 2, steps do
    step(plane, speedOf(plane), dt / steps)
  end
end

local function throw(i)
  local pitch, yaw = math.rad(-(i % 20)), math.rad(i % 360)
  local plane = { x = i, y = 500, z = 0, vy = -THROW_SPEED * sin(pitch) }
  plane.vx, plane.vz = THROW_SPEED * cos(pitch) * sin(yaw), THROW_SPEED * cos(pitch) * cos(yaw)
  plane.qx, plane.qy = cos(yaw / 2) * sin(pitch / 2), sin(yaw / 2) * cos(pitch / 2)
  plane.qz, plane.qw = -sin(yaw / 2) * sin(pitch / 2), cos(yaw / 2) * cos(pitch / 2)
  return plane
end

local planes, ticks = {}, tonumber(arg[2])
for i = 1, tonumber(arg[1]) do
  planes[i] = throw(i)
end
local start = os.clock()
for _ = 1, ticks do
  for i = 1, #planes do
    update(planes[i], 1 / 60)
  end
end
print(1000 * (os.clock() - start) / ticks)
for _, plane in ipairs(planes) do
  print(string.format("%.17g %.17g %.17g", plane.x, plane.y, plane.z))
end
