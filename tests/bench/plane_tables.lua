-- Usage: lua5.4 plane_tables.lua PLANES TICKS (or luajit)
-- plane.lua's model as it is usually written in Lua: on table vectors with operators, and with no host.
-- Prints the processor time of a tick in milliseconds, then each plane's last position.
local sqrt, abs, min, max, ceil = math.sqrt, math.abs, math.min, math.max, math.ceil
local sin, cos, acos = math.sin, math.cos, math.acos
local atan = rawget(math, "atan2") or math.atan

local Vector = {}
Vector.__index = Vector

local function vector(x, y, z)
  return setmetatable({ x = x, y = y, z = z }, Vector)
end

function Vector.__add(a, b)
  return vector(a.x + b.x, a.y + b.y, a.z + b.z)
end

function Vector.__mul(v, factor)
  return vector(v.x * factor, v.y * factor, v.z * factor)
end

function Vector.cross(a, b)
  return vector(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
end

function Vector.length(v)
  return sqrt(v.x * v.x + v.y * v.y + v.z * v.z)
end

function Vector.normalized(v)
  local length = v:length()
  return length > 0 and v * (1 / length) or v
end

local Rotation = {}
Rotation.__index = Rotation

local function rotation(x, y, z, w)
  return setmetatable({ x = x, y = y, z = z, w = w }, Rotation)
end

local function unitRotation(x, y, z, w)
  local length = sqrt(x * x + y * y + z * z + w * w)
  return rotation(x / length, y / length, z / length, w / length)
end

function Rotation.inverse(q)
  return rotation(-q.x, -q.y, -q.z, q.w)
end

function Rotation.rotate(q, v)
  local x, y, z = 2 * (q.y * v.z - q.z * v.y), 2 * (q.z * v.x - q.x * v.z), 2 * (q.x * v.y - q.y * v.x)
  return vector(
    v.x + q.w * x + q.y * z - q.z * y,
    v.y + q.w * y + q.z * x - q.x * z,
    v.z + q.w * z + q.x * y - q.y * x
  )
end

function Rotation.slerp(a, b, t)
  local cosine, ofA, ofB = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w, 1 - t, t
  if abs(cosine) < 1 - 1e-11 then
    local arc = acos(abs(cosine))
    ofA, ofB = sin(ofA * arc), sin(ofB * arc)
  end
  if cosine < 0 then
    ofB = -ofB
  end
  return unitRotation(
    a.x * ofA + b.x * ofB,
    a.y * ofA + b.y * ofB,
    a.z * ofA + b.z * ofB,
    a.w * ofA + b.w * ofB
  )
end

local function lookRotation(direction, above)
  local forward = direction:normalized()
  local right = above:cross(forward):normalized()
  local up = forward:cross(right)
  local trace = right.x + up.y + forward.z
  if trace > 0 then
    return unitRotation(up.z - forward.y, forward.x - right.z, right.y - up.x, 1 + trace)
  elseif right.x >= up.y and right.x >= forward.z then
    return unitRotation(1 + 2 * right.x - trace, right.y + up.x, forward.x + right.z, up.z - forward.y)
  elseif up.y >= forward.z then
    return unitRotation(right.y + up.x, 1 + 2 * up.y - trace, up.z + forward.y, forward.x - right.z)
  end
  return unitRotation(forward.x + right.z, up.z + forward.y, 1 + 2 * forward.z - trace, right.y - up.x)
end

local tune = {
  throwSpeed = 10,
  wingArea = 0.12,
  mass = 1,
  airDensity = 1.293,
  gravity = 9.8,
  liftSlope = 1,
  baseDrag = 0.005,
  stallDrag = 0.0315,
  noseRate = 0.8,
}
local UP, FORWARD = vector(0, 1, 0), vector(0, 0, 1)
local DEGREES_PER_RADIAN, GENTLE_TURN, MAX_STEPS = 180 / math.pi, 0.06, 100

local airEffect = 0

local function step(plane, speed, dt)
  local velocity = plane.velocity
  local airflow = plane.rotation:inverse():rotate(velocity)
  local attack = -atan(airflow.y, airflow.z) * DEGREES_PER_RADIAN
  local effect = airEffect * speed * dt
  local turn = effect * tune.liftSlope * attack
  local speedKept = max(0, 1 - effect * min(1, tune.baseDrag + (tune.stallDrag * abs(attack)) ^ 5))

  local liftDirection = velocity:cross(plane.rotation:rotate(UP)):cross(velocity):normalized()
  velocity = velocity * speedKept + liftDirection * (speed * turn)
  if turn > GENTLE_TURN or turn < -GENTLE_TURN then
    velocity = velocity:normalized() * (speed * speedKept)
  end
  velocity.y = velocity.y - tune.gravity * dt
  plane.position = plane.position + velocity * dt

  if speed > 0 then
    plane.rotation = plane.rotation:slerp(lookRotation(velocity, UP), tune.noseRate * dt)
  end
  if plane.position.y < 0 then
    plane.position.y, velocity = 0, vector(0, 0, 0)
  end
  plane.velocity = velocity
end

local function update(plane, dt)
  airEffect = 0.5 * tune.airDensity * tune.wingArea / tune.mass
  local speed = plane.velocity:length()
  local gain = airEffect * speed * dt * tune.liftSlope * DEGREES_PER_RADIAN
  local steps = gain <= 1 and 1 or min(MAX_STEPS, ceil(gain))
  step(plane, speed, dt / steps)
  for _ = 2, steps do
    step(plane, plane.velocity:length(), dt / steps)
  end
end

local count, ticks = tonumber(arg[1]), tonumber(arg[2])
local planes = {}
for i = 1, count do
  local pitch, yaw = math.rad(-(i % 20)) / 2, math.rad(i % 360) / 2
  local attitude =
    rotation(cos(yaw) * sin(pitch), sin(yaw) * cos(pitch), -sin(yaw) * sin(pitch), cos(yaw) * cos(pitch))
  planes[i] = {
    position = vector(i, 500, 0),
    rotation = attitude,
    velocity = attitude:rotate(FORWARD) * tune.throwSpeed,
  }
end

local start = os.clock()
for _ = 1, ticks do
  for i = 1, count do
    update(planes[i], 1 / 60)
  end
end
print(1000 * (os.clock() - start) / ticks)
for _, plane in ipairs(planes) do
  print(string.format("%.17g %.17g %.17g", plane.position.x, plane.position.y, plane.position.z))
end
