// Pip's Last Post: the game that `hotcart jaag` plays. Change anything and save, and the running level changes.
// To start your own, copy this file to game_config.js in a new folder and run `hotcart jaag --mod FOLDER`.
// Every key is described in docs/jaag-config.md.
let game_config = {
  title: "Pip's Last Post",
  playing_level: "meadow",
  points_image: "letter_icon.svg",
  card: "airmail",

  hero: {
    left: 400, bottom: 120, width: 34, height: 58,
    has_gravity: true,
    lives: 5,
    mirror: true, // every picture but `left` faces right, and is flipped when he faces left
    images: {
      still: { filepath: "pip_still.svg", width: 76, height: 72, frames: 2, frame_ms: 450 },
      left: { filepath: "pip_left.svg", width: 76, height: 72, frames: 4, frame_ms: 85 },
      right: { filepath: "pip_right.svg", width: 76, height: 72, frames: 4, frame_ms: 85 },
      jump: { filepath: "pip_jump.svg", width: 76, height: 72 },
      duck: { filepath: "pip_duck.svg", width: 76, height: 40 },
      glide: { filepath: "pip_glide.svg", width: 76, height: 72 },
      jet: { filepath: "pip_jet.svg", width: 76, height: 72, frames: 2, frame_ms: 60 },
    },
  },

  frame_rate: 5, // milliseconds between input ticks
  movement: {
    actions: {
      left: 37,
      right: 39,
      duck: 40,
      jump: { keycode: 32, button: 0 },
      shoot: { keycode: 88, button: 2 },
      jet: null, // until the last level
    },
    x_interval: 1.7,
    jump: { start_vel: 6.4, delta_factor: .925, vel_cap: .7, timeout: 10, stack: 2, grace: 90 }, // 152 pixels high
    apex: { frame_count: 3, timeout: 10 },
    fall: { start_vel: .5, delta_factor: 1.07, vel_cap: 4.2 },
    shoot: { start_vel: 4.5, reload: 320, image: "dart.svg", width: 34, height: 16 },
  },

  // Each of these is a file in media/. A .toml file is a recipe for the synthesiser.
  sounds: {
    jump: "jump", land: "land", jet: "jet", shoot: "throw", hit: "pop",
    win: "delivered", lose: "ouch", game_over: "game_over", victory: "victory",
  },

  levels: {
    meadow: {
      title: "Clover Hills",
      music: "meadow",
      pits: "lose",
      objects: {
        background: {
          sky: {
            width: CONSTANTS.WINDOW_WIDTH, height: CONSTANTS.WINDOW_HEIGHT, color: "skyblue", image: "sky_day.svg",
            static_position: true,
          },
          clouds: {
            left: -1500, bottom: 440, width: 9000, height: 190, image: "clouds.svg", tile: { width: 1500 },
            parallax: 0.08,
          },
          mountains: {
            left: -1400, bottom: 112, width: 9000, height: 300, image: "mountains.svg", tile: { width: 1400 },
            parallax: 0.15,
          },
          hills: {
            left: -1200, bottom: 0, width: 9000, height: 260, image: "hills.svg", tile: { width: 1200 }, parallax: 0.4,
          },
          office: { left: -10, bottom: 120, width: 360, height: 320, image: "office.svg" },
          office_name: {
            in_relation: "office", left: 84, bottom: 132, width: 192, height: 40,
            text: { value: "POST OFFICE", size: 22, color: "white" },
          },
          banner: { left: 470, bottom: 380, width: 660, height: 230, image: "banner.svg" },
          name: {
            in_relation: "banner", left: 0, bottom: 104, width: 660, height: 80,
            text: { value: "Pip's Last Post", size: 66, color: "#d63c3a" },
          },
          story: {
            in_relation: "banner", left: 40, bottom: 52, width: 580, height: 52,
            text: { value: "One more round before bed.\nThe last letter is for the Moon.", color: "#4a3a60" },
          },
          tree_1: { left: -330, bottom: 120, width: 220, height: 300, image: "tree.svg" },
          tree_2: { left: 1290, bottom: 190, width: 220, height: 300, image: "tree.svg" },
          tree_3: { left: 2180, bottom: 120, width: 220, height: 300, image: "tree.svg" },
          tree_4: { left: 4700, bottom: 120, width: 220, height: 300, image: "tree.svg" },
          tree_5: { left: 5480, bottom: 120, width: 220, height: 300, image: "tree.svg" },
          tree_6: { left: 5900, bottom: 120, width: 220, height: 300, image: "tree.svg" },
          flowers_1: { left: 520, bottom: 120, width: 150, height: 50, image: "flowers.svg" },
          flowers_2: { left: 1020, bottom: 120, width: 150, height: 50, image: "flowers.svg" },
          flowers_3: { left: 1800, bottom: 120, width: 150, height: 50, image: "flowers.svg" },
          flowers_4: { left: 4520, bottom: 120, width: 150, height: 50, image: "flowers.svg" },
          flowers_5: { left: 5130, bottom: 120, width: 150, height: 50, image: "flowers.svg" },
          flowers_6: { left: 5700, bottom: 120, width: 150, height: 50, image: "flowers.svg" },
          sign_1: { left: 1520, bottom: 120, width: 200, height: 130, image: "sign.svg" },
          words_1: {
            in_relation: "sign_1", left: 10, bottom: 52, width: 180, height: 76,
            text: { value: "Hop on beetles, or throw a dart", size: 18, color: "#4a3040" },
          },
          sign_2: { left: 2420, bottom: 120, width: 200, height: 130, image: "sign.svg" },
          words_2: {
            in_relation: "sign_2", left: 10, bottom: 52, width: 180, height: 76,
            text: { value: "Push the crates to the cliff", size: 18, color: "#4a3040" },
          },
          sign_3: { left: 2780, bottom: 310, width: 200, height: 130, image: "sign.svg" },
          words_3: {
            in_relation: "sign_3", left: 10, bottom: 52, width: 180, height: 76,
            text: { value: "Duck to crawl under the log", size: 18, color: "#4a3040" },
          },
          stump_1: { left: 3004, bottom: 310, width: 56, height: 50, image: "stump.svg" },
          stump_2: { left: 3176, bottom: 310, width: 56, height: 50, image: "stump.svg" },
          pole: { left: 3420, bottom: 120, width: 56, height: 100, image: "pole.svg" },
          river: {
            left: 1900, bottom: 0, width: 2700, height: 70, image: "water.svg", tile: { width: 120 }, frames: 4,
            frame_ms: 160,
          },
          heart: { left: 5305, bottom: 150, width: 60, height: 56, image: "heart.svg" },
        },
        arena: {
          office_wall: { left: 0, bottom: 120, width: 330, height: 2000, color: "" },
          lawn: {
            left: -600, bottom: -10, width: 1803, height: 130, image: "grass.svg", tile: { width: 120, height: 400 },
            border: "solid 3px #2a1f3d",
          },
          knoll: {
            left: 1200, bottom: -10, width: 300, height: 200, image: "grass.svg", tile: { width: 120, height: 400 },
            border: "solid 3px #2a1f3d",
          },
          dell: {
            left: 1497, bottom: -10, width: 503, height: 130, image: "grass.svg", tile: { width: 120, height: 400 },
            border: "solid 3px #2a1f3d",
          },
          letter_1: {
            left: 700, bottom: 130, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_2: {
            left: 790, bottom: 130, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_3: {
            left: 880, bottom: 130, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_4: {
            left: 1090, bottom: 240, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_5: {
            left: 1330, bottom: 300, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          beetle_1: {
            left: 1680, bottom: 120, width: 56, height: 40, image: "beetle.svg", frames: 2,
            patrol: { distance: 230, speed: 70 }, has_gravity: true, shootable: true,
            on_intersect: { lose: true, bounce: 0.8 },
          },
          letter_6: {
            left: 2045, bottom: 250, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          yard: {
            left: 2130, bottom: -10, width: 633, height: 130, image: "grass.svg", tile: { width: 120, height: 400 },
            border: "solid 3px #2a1f3d",
          },
          stone: { left: 2134, bottom: 120, width: 44, height: 24, image: "stone.svg" },
          crate_1: {
            left: 2300, bottom: 120, width: CONSTANTS.SMB_BLOCK * 2, height: CONSTANTS.SMB_BLOCK * 2,
            image: "crate.svg", moveable: true, has_gravity: true,
          },
          crate_2: {
            left: 2390, bottom: 120, width: CONSTANTS.SMB_BLOCK * 2, height: CONSTANTS.SMB_BLOCK * 2,
            image: "crate.svg", moveable: true, has_gravity: true,
          },
          letter_7: {
            left: 2345, bottom: 300, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          cliff: {
            left: 2760, bottom: -10, width: 540, height: 320, image: "grass.svg", tile: { width: 120, height: 400 },
            border: "solid 3px #2a1f3d",
          },
          log: { left: 3000, bottom: 346, width: 240, height: 64, image: "log.svg" },
          letter_8: {
            left: 3058, bottom: 310, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_9: {
            left: 3098, bottom: 310, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_10: {
            left: 3138, bottom: 310, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          glade: {
            left: 3297, bottom: -10, width: 603, height: 130, image: "grass.svg", tile: { width: 120, height: 400 },
            border: "solid 3px #2a1f3d",
          },
          flag_1: {
            left: 3420, bottom: 120, width: 56, height: 100, image: "flag.svg", frames: 4,
            on_intersect: { checkpoint: true, destroy: true, play_sound: "checkpoint" },
          },
          spikes_1: {
            left: 3600, bottom: 120, width: 90, height: 30, image: "thorns.svg", tile: { width: 30 },
            on_intersect: { lose: true },
          },
          mushroom_1: {
            left: 3800, bottom: 120, width: 72, height: 48, image: "mushroom.svg",
            on_intersect: { bounce: 2, play_sound: "spring" },
          },
          letter_11: {
            left: 3625, bottom: 250, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_12: {
            left: 3816, bottom: 400, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          // Two ways over the river: the raft, or the planks that the mushroom reaches.
          raft: {
            left: 3905, bottom: 96, width: 150, height: 24, image: "plank.svg", patrol: { distance: 440, speed: 130 },
          },
          letter_13: {
            left: 4180, bottom: 140, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          plank_1: { left: 3950, bottom: 400, width: 150, height: 24, image: "plank.svg" },
          letter_14: {
            in_relation: "plank_1", left: 55, bottom: 40, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          plank_2: { left: 4210, bottom: 450, width: 150, height: 24, image: "plank.svg" },
          letter_15: {
            in_relation: "plank_2", left: 55, bottom: 40, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          plank_3: { left: 4470, bottom: 400, width: 150, height: 24, image: "plank.svg" },
          letter_16: {
            in_relation: "plank_3", left: 55, bottom: 40, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          far_bank: {
            left: 4500, bottom: -10, width: 1900, height: 130, image: "grass.svg", tile: { width: 120, height: 400 },
            border: "solid 3px #2a1f3d",
          },
          beetle_2: {
            left: 4800, bottom: 120, width: 56, height: 40, image: "beetle.svg", frames: 2,
            patrol: { distance: 200, speed: 90 }, has_gravity: true, shootable: true,
            on_intersect: { lose: true, bounce: 0.8 },
          },
          beetle_3: {
            left: 5180, bottom: 120, width: 56, height: 40, image: "beetle.svg", frames: 2,
            patrol: { distance: -130, speed: 60 }, has_gravity: true, shootable: true,
            on_intersect: { lose: true, bounce: 0.8 },
          },
          letter_17: {
            left: 4900, bottom: 270, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_18: {
            left: 5100, bottom: 270, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          postbox: {
            left: 5300, bottom: 120, width: 70, height: 110, image: "postbox.svg", on_intersect: { win: true },
          },
          far_wall: { left: 5460, bottom: 120, width: 30, height: 2000, color: "" },
        },
      },
      win: {
        heart: { speed: 900, ease: "easeOutBack", animate: { top: "$('#postbox').position().top - 130" } },
        hero: {
          speed: 1300,
          keyframes: `20%, 60% {top: $('#hero').position().top - 50} 40%, 80% {top: $('#hero').position().top}`,
        },
      },
      lose: {
        hero: {
          speed: 700,
          keyframes: `30% {top: $('#hero').position().top - 70; opacity: 1}
                      100% {top: $('#hero').position().top + 160; opacity: 0}`,
        },
      },
    },

    rooftops: {
      title: "Chimney Town",
      music: "rooftops",
      pits: "lose",
      hero: { in_relation: "bakery", left: 760, bottom: 210 },
      objects: {
        background: {
          sky: {
            width: CONSTANTS.WINDOW_WIDTH, height: CONSTANTS.WINDOW_HEIGHT, color: "salmon", image: "sky_dusk.svg",
            static_position: true,
          },
          town_far: {
            left: -1100, bottom: 0, width: 9000, height: 380, image: "town_far.svg", tile: { width: 1100 },
            parallax: 0.15,
          },
          town_near: {
            left: -1300, bottom: 0, width: 9000, height: 290, image: "town_near.svg", tile: { width: 1300 },
            parallax: 0.4,
          },
          washing_1: { left: 60, bottom: 200, width: 260, height: 130, image: "washing.svg" },
          washing_2: { left: 1530, bottom: 170, width: 260, height: 130, image: "washing.svg" },
          washing_3: { left: 4560, bottom: 230, width: 260, height: 130, image: "washing.svg" },
          aerial_1: { left: 1130, bottom: 260, width: 80, height: 120, image: "aerial.svg" },
          aerial_2: { left: 3150, bottom: 440, width: 80, height: 120, image: "aerial.svg" },
          aerial_3: { left: 3960, bottom: 170, width: 80, height: 120, image: "aerial.svg" },
          sign_1: { left: 520, bottom: 200, width: 200, height: 130, image: "sign.svg" },
          words_1: {
            in_relation: "sign_1", left: 10, bottom: 52, width: 180, height: 76,
            text: { value: "Mind the gaps. Duck the crows!", size: 18, color: "#4a3040" },
          },
          sign_2: { left: 2130, bottom: 200, width: 200, height: 130, image: "sign.svg" },
          words_2: {
            in_relation: "sign_2", left: 10, bottom: 52, width: 180, height: 76,
            text: { value: "Darts break barrels", size: 18, color: "#4a3040" },
          },
          sign_3: { left: 5000, bottom: 230, width: 200, height: 130, image: "sign.svg" },
          words_3: {
            in_relation: "sign_3", left: 10, bottom: 52, width: 180, height: 76,
            text: { value: "Next stop:\nthe sky", size: 18, color: "#4a3040" },
          },
          pole: { left: 3020, bottom: 440, width: 56, height: 100, image: "pole.svg" },
          balloon: { left: 5250, bottom: 230, width: 220, height: 330, image: "balloon.svg" },
        },
        arena: {
          bakery: {
            left: -360, bottom: -10, width: 1200, height: 210, image: "house.svg", tile: { width: 120, height: 480 },
            border: "solid 3px #2a1f3d",
          },
          town_wall: { left: -30, bottom: 200, width: 30, height: 2000, color: "" },
          chimney_1: { left: -60, bottom: 200, width: 60, height: 90, image: "chimney.svg" },
          letter_1: {
            left: 885, bottom: 330, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          inn: {
            left: 970, bottom: -10, width: 360, height: 270, image: "house.svg", tile: { width: 120, height: 480 },
            border: "solid 3px #2a1f3d",
          },
          crow_1: {
            left: 1230, bottom: 294, width: 60, height: 40, image: "crow.svg", frames: 4,
            patrol: { distance: -200, speed: 110 }, shootable: true, on_intersect: { lose: true, bounce: 1 },
          },
          letter_2: {
            left: 1100, bottom: 265, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_3: {
            left: 1200, bottom: 265, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          laundry: {
            left: 1460, bottom: -10, width: 480, height: 180, image: "house.svg", tile: { width: 120, height: 480 },
            border: "solid 3px #2a1f3d",
          },
          chimney_2: { left: 1860, bottom: 170, width: 60, height: 90, image: "chimney.svg" },
          crow_2: {
            left: 1520, bottom: 204, width: 60, height: 40, image: "crow.svg", frames: 4,
            patrol: { distance: 260, speed: 140 }, shootable: true, on_intersect: { lose: true, bounce: 1 },
          },
          letter_4: {
            left: 1660, bottom: 330, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_5: {
            left: 1870, bottom: 380, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          brewery: {
            left: 2060, bottom: -10, width: 600, height: 210, image: "house.svg", tile: { width: 120, height: 480 },
            border: "solid 3px #2a1f3d",
          },
          // Shoot the lowest barrel and the rest drop down.
          barrel_1: {
            left: 2420, bottom: 200, width: 54, height: 66, image: "barrel.svg", shootable: true, has_gravity: true,
          },
          barrel_2: {
            left: 2420, bottom: 266, width: 54, height: 66, image: "barrel.svg", shootable: true, has_gravity: true,
          },
          barrel_3: {
            left: 2420, bottom: 332, width: 54, height: 66, image: "barrel.svg", shootable: true, has_gravity: true,
          },
          barrel_4: {
            left: 2420, bottom: 398, width: 54, height: 66, image: "barrel.svg", shootable: true, has_gravity: true,
          },
          letter_6: {
            left: 2530, bottom: 210, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_7: {
            left: 2590, bottom: 210, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          lift: {
            left: 2720, bottom: 176, width: 150, height: 24, image: "girder.svg",
            patrol: { distance: 240, speed: 110, vertical: true },
          },
          letter_8: {
            left: 2775, bottom: 520, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          tower: {
            left: 2930, bottom: -10, width: 360, height: 450, image: "house.svg", tile: { width: 120, height: 480 },
            border: "solid 3px #2a1f3d",
          },
          flag_1: {
            left: 3020, bottom: 440, width: 56, height: 100, image: "flag.svg", frames: 4,
            on_intersect: { checkpoint: true, destroy: true, play_sound: "checkpoint" },
          },
          letter_9: {
            left: 3360, bottom: 470, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_10: {
            left: 3430, bottom: 390, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          market: {
            left: 3380, bottom: -10, width: 720, height: 180, image: "house.svg", tile: { width: 120, height: 480 },
            border: "solid 3px #2a1f3d",
          },
          spikes_1: {
            left: 3620, bottom: 170, width: 90, height: 30, image: "thorns.svg", tile: { width: 30 },
            on_intersect: { lose: true },
          },
          crow_3: {
            left: 3760, bottom: 330, width: 60, height: 40, image: "crow.svg", frames: 4,
            patrol: { distance: 240, speed: 120 }, shootable: true, on_intersect: { lose: true, bounce: 1 },
          },
          spring_1: {
            left: 4010, bottom: 170, width: 72, height: 48, image: "spring.svg",
            on_intersect: { bounce: 2, play_sound: "spring" },
          },
          letter_11: {
            left: 3645, bottom: 300, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_12: {
            left: 3850, bottom: 180, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_13: {
            left: 4026, bottom: 460, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          perch: { left: 4170, bottom: 440, width: 150, height: 24, image: "girder.svg" },
          letter_14: {
            in_relation: "perch", left: 55, bottom: 40, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          hoist: {
            left: 4130, bottom: 200, width: 150, height: 24, image: "girder.svg",
            patrol: { distance: 230, speed: 100 },
          },
          post_depot: {
            left: 4540, bottom: -10, width: 1080, height: 240, image: "house.svg", tile: { width: 120, height: 480 },
            border: "solid 3px #2a1f3d",
          },
          crow_4: {
            left: 4700, bottom: 264, width: 60, height: 40, image: "crow.svg", frames: 4,
            patrol: { distance: 200, speed: 130 }, shootable: true, on_intersect: { lose: true, bounce: 1 },
          },
          barrel_5: {
            left: 4980, bottom: 230, width: 54, height: 66, image: "barrel.svg", shootable: true, has_gravity: true,
          },
          letter_15: {
            left: 4500, bottom: 500, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_16: {
            left: 4800, bottom: 380, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          basket: {
            in_relation: "balloon", left: 80, bottom: 0, width: 60, height: 400, color: "",
            on_intersect: { win: true },
          },
        },
      },
      win: {
        hero: {
          speed: 2400,
          keyframes: `10% {top: $('#balloon').position().top + 180}
                      20% {left: $('#balloon').position().left + 93; top: $('#balloon').position().top + 245}
                      100% {top: -340 + 245}`,
        },
        balloon: { wait: 480, speed: 1920, ease: "swing", animate: { top: -340, "z-index": 1 } },
      },
      lose: {
        hero: {
          speed: 700,
          keyframes: `30% {top: $('#hero').position().top - 70; opacity: 1}
                      100% {top: $('#hero').position().top + 160; opacity: 0}`,
        },
      },
    },

    starlight: {
      title: "The Way to the Moon",
      music: "starlight",
      hero: { left: 400, bottom: 236 },
      // This level sets no `pits`, so whatever falls out of the bottom comes back at the top.
      movement: {
        actions: { left: 37, right: 39, jet: { keycode: 32, button: 0 }, shoot: { keycode: 88, button: 2 } },
        x_interval: 1.5,
        jet: { start_vel: 2.7 },
        fall: { start_vel: .9, delta_factor: 1.02, vel_cap: 1.3 },
      },
      objects: {
        background: {
          sky: {
            width: CONSTANTS.WINDOW_WIDTH, height: CONSTANTS.WINDOW_HEIGHT, color: "midnightblue",
            image: "sky_night.svg", static_position: true,
          },
          cloud_bank_far: {
            left: -900, bottom: 0, width: 9000, height: 200, image: "cloud_bank_far.svg", tile: { width: 900 },
            parallax: 0.2,
          },
          cloud_bank_near: {
            left: -1000, bottom: 0, width: 9000, height: 120, image: "cloud_bank_near.svg", tile: { width: 1000 },
            parallax: 0.5,
          },
          balloon: { left: 130, bottom: 236, width: 220, height: 330, image: "balloon.svg" },
          sign_1: { left: 520, bottom: 236, width: 200, height: 130, image: "sign.svg" },
          words_1: {
            in_relation: "sign_1", left: 10, bottom: 52, width: 180, height: 76,
            text: { value: "Hold jet to fly. Avoid storms!", size: 18, color: "#4a3040" },
          },
          pole: { left: 2510, bottom: 316, width: 56, height: 100, image: "pole.svg" },
          sign_2: { left: 1440, bottom: 436, width: 200, height: 130, image: "sign.svg" },
          words_2: {
            in_relation: "sign_2", left: 10, bottom: 52, width: 180, height: 76,
            text: { value: "Fall, and you drop in on top", size: 18, color: "#4a3040" },
          },
          moon: { left: 4790, bottom: 190, width: 520, height: 520, image: "moon.svg" },
          heart: { left: 4765, bottom: 270, width: 60, height: 56, image: "heart.svg" },
        },
        arena: {
          // Fixed on the screen, just above it, so that the jet cannot fly over everything.
          ceiling: {
            bottom: CONSTANTS.WINDOW_HEIGHT, width: CONSTANTS.WINDOW_WIDTH, height: 10, static_position: true,
          },
          sky_wall: { left: 60, bottom: -100, width: 30, height: 1000, color: "" },
          landing: { left: 60, bottom: 180, width: 720, height: 56, image: "cloud_ledge.svg", tile: { width: 240 } },
          letter_1: {
            left: 860, bottom: 330, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_2: {
            left: 950, bottom: 420, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_3: {
            left: 1040, bottom: 490, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          storm_1: {
            left: 1200, bottom: 60, width: 120, height: 90, image: "storm.svg", frames: 2,
            patrol: { distance: 500, speed: 120, vertical: true }, frame_ms: 300, on_intersect: { lose: true },
          },
          ledge_1: { left: 1420, bottom: 380, width: 240, height: 56, image: "cloud_ledge.svg" },
          letter_4: {
            left: 1520, bottom: 590, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_5: {
            left: 1520, bottom: 200, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          bat_1: {
            left: 1950, bottom: 450, width: 60, height: 40, image: "bat.svg", frames: 4,
            patrol: { distance: -220, speed: 110 }, shootable: true, on_intersect: { lose: true },
          },
          bat_2: {
            left: 1760, bottom: 230, width: 60, height: 40, image: "bat.svg", frames: 4,
            patrol: { distance: 220, speed: 110 }, shootable: true, on_intersect: { lose: true },
          },
          letter_6: {
            left: 1860, bottom: 340, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_7: {
            left: 1860, bottom: 580, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          storm_2: {
            left: 2150, bottom: 40, width: 120, height: 90, image: "storm.svg", frames: 2,
            patrol: { distance: 220, speed: 100, vertical: true }, frame_ms: 300, on_intersect: { lose: true },
          },
          storm_3: {
            left: 2150, bottom: 600, width: 120, height: 90, image: "storm.svg", frames: 2,
            patrol: { distance: -180, speed: 100, vertical: true }, frame_ms: 300, on_intersect: { lose: true },
          },
          ledge_2: { left: 2420, bottom: 260, width: 240, height: 56, image: "cloud_ledge.svg" },
          flag_1: {
            left: 2510, bottom: 316, width: 56, height: 100, image: "flag.svg", frames: 4,
            on_intersect: { checkpoint: true, destroy: true, play_sound: "checkpoint" },
          },
          letter_8: {
            left: 2520, bottom: 560, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_9: {
            left: 2520, bottom: 120, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          ledge_3: { left: 2850, bottom: 470, width: 480, height: 56, image: "cloud_ledge.svg", tile: { width: 240 } },
          ledge_4: { left: 2850, bottom: 200, width: 480, height: 56, image: "cloud_ledge.svg", tile: { width: 240 } },
          bat_3: {
            left: 3240, bottom: 350, width: 60, height: 40, image: "bat.svg", frames: 4,
            patrol: { distance: -340, speed: 150 }, shootable: true, on_intersect: { lose: true },
          },
          bat_4: {
            left: 2900, bottom: 590, width: 60, height: 40, image: "bat.svg", frames: 4,
            patrol: { distance: 340, speed: 120 }, shootable: true, on_intersect: { lose: true },
          },
          letter_10: {
            left: 2960, bottom: 270, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_11: {
            left: 3080, bottom: 410, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_12: {
            left: 3200, bottom: 270, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          storm_4: {
            left: 3520, bottom: 60, width: 120, height: 90, image: "storm.svg", frames: 2,
            patrol: { distance: 520, speed: 190, vertical: true }, frame_ms: 300, on_intersect: { lose: true },
          },
          storm_5: {
            left: 3800, bottom: 580, width: 120, height: 90, image: "storm.svg", frames: 2,
            patrol: { distance: -520, speed: 190, vertical: true }, frame_ms: 300, on_intersect: { lose: true },
          },
          storm_6: {
            left: 4080, bottom: 60, width: 120, height: 90, image: "storm.svg", frames: 2,
            patrol: { distance: 520, speed: 230, vertical: true }, frame_ms: 300, on_intersect: { lose: true },
          },
          letter_13: {
            left: 3700, bottom: 340, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_14: {
            left: 3980, bottom: 340, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_15: {
            left: 4320, bottom: 520, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          letter_16: {
            left: 4420, bottom: 400, width: 40, height: 36, image: "letter.svg", frames: 8,
            on_intersect: { destroy: true, points: 1, play_sound: "letter" },
          },
          moon_porch: {
            left: 4460, bottom: 180, width: 960, height: 56, image: "cloud_ledge.svg", tile: { width: 240 },
          },
          postbox: {
            left: 4760, bottom: 236, width: 70, height: 110, image: "postbox.svg", on_intersect: { win: true },
          },
          far_wall: { left: 5390, bottom: -100, width: 30, height: 1000, color: "" },
        },
      },
      win: {
        heart: {
          wait: 200, speed: 1200, ease: "easeInOutSine",
          animate: {
            left: "$('#moon').position().left + ($('#moon').width() - $('#heart').width()) / 2",
            top: "$('#moon').position().top + $('#moon').height() / 2 - 130",
          },
        },
        moon: { wait: 1400, speed: 900, keyframes: "25%, 75% {top: -=24} 50%, 100% {top: +=0}" },
      },
      lose: {
        hero: {
          speed: 700,
          keyframes: `30% {top: $('#hero').position().top - 70; opacity: 1}
                      100% {top: $('#hero').position().top + 160; opacity: 0}`,
        },
      },
    },
  },
};
