//! Pads, emulated by umockdev at the level of the kernel's event device.

use std::fmt::Write;

use super::rig::{Display, HOTCART, Home, Process};

const DEVICE: &str = "/dev/input/event9";
const KEY: u16 = 1;
const ABSOLUTE: u16 = 3;
const STICK_X: u16 = 0;
const HAT_X: u16 = 16;
const HAT_Y: u16 = 17;

/// What the kernel says of a pad.
struct Facts {
    name: &'static str,
    /// Bus, vendor, product and version.
    id: [u16; 4],
    buttons: Vec<u16>,
    /// Each axis with its least and greatest value.
    axes: Vec<(u16, i32, i32)>,
}

fn hex(bytes: impl IntoIterator<Item = u8>) -> String {
    bytes.into_iter().map(|byte| format!("{byte:02X}")).collect()
}

fn bit_set(bits: impl IntoIterator<Item = u16>, length: usize) -> String {
    let mut bytes = vec![0; length];
    bits.into_iter().for_each(|bit| bytes[usize::from(bit / 8)] |= 1 << (bit % 8));
    format!("{length} {}", hex(bytes))
}

impl Facts {
    /// The answers to the ioctls that describe an event device.
    fn ioctls(&self) -> String {
        let name = hex(self.name.bytes().chain(std::iter::repeat(0)).take(128));
        let mut text =
            format!("@DEV {DEVICE}\nEVIOCGID 0 {}\n", hex(self.id.iter().flat_map(|word| word.to_le_bytes())));
        writeln!(text, "EVIOCGNAME(0) {} {name}", self.name.len() + 1).unwrap();
        writeln!(text, "EVIOCGBIT({KEY}) {}", bit_set(self.buttons.iter().copied(), 96)).unwrap();
        writeln!(text, "EVIOCGBIT({ABSOLUTE}) {}", bit_set(self.axes.iter().map(|axis| axis.0), 8)).unwrap();
        for &(axis, least, greatest) in &self.axes {
            let info = [0, least, greatest, 0, 0, 0].into_iter().flat_map(i32::to_le_bytes);
            writeln!(text, "EVIOCGABS({axis}) 0 {}", hex(info)).unwrap();
        }
        text
    }

    /// Plays `moves` on the pad, over and over, until the game has seen them all and quits. Returns what it printed.
    fn play(&self, moves: &[(u16, u16, i32)]) -> String {
        self.play_game(GAME, "", moves)
    }

    /// The same for any game that says "all seen", with a `mapping` of the player's own.
    fn play_game(&self, source: &str, mapping: &str, moves: &[(u16, u16, i32)]) -> String {
        let mut events = format!("# device {DEVICE}\n");
        for (index, (kind, code, value)) in moves.iter().cycle().take(1200).enumerate() {
            let time = format!("{}.{}00000", (index + 1) / 10, (index + 1) % 10);
            writeln!(events, "E: {time} {kind:04x} {code:04x} {value}\nE: {time} 0000 0000 0").unwrap();
        }
        let node = DEVICE.trim_start_matches("/dev/");
        let properties = [
            &format!("DEVNAME={DEVICE}"),
            "SUBSYSTEM=input",
            "ID_INPUT=1",
            "ID_INPUT_JOYSTICK=1",
            "MAJOR=13",
            "MINOR=73",
        ];
        let properties: String = properties.map(|property| format!("E: {property}\n")).concat();
        let udev = format!("P: /devices/virtual/input/input9/event9\nN: {node}\n{properties}A: dev=13:73\n");
        let home =
            Home::with(&[("udev", &udev), ("ioctls", &self.ioctls()), ("events", &events), ("main.lua", source)]);

        let display = Display::start();
        let mut command = home.command("umockdev-run");
        command.args([
            "-d",
            "udev",
            "-i",
            &format!("{DEVICE}=ioctls"),
            "-e",
            &format!("{DEVICE}=events"),
            "--",
            HOTCART,
        ]);
        command.args(["main.lua", "--mute", "--renderer", "cpu"]).env("DISPLAY", &display.name);
        let mut game = Process::start(command.env("SDL_GAMECONTROLLERCONFIG", mapping));
        game.until_said("all seen");
        game.stdout()
    }
}

const GAME: &str = r#"
local unseen = { confirm = true, right = true, up = true, left = true, ["pad:right_trigger"] = true }
function _update()
  for control in pairs(unseen) do
    if input.pressed(control, 1) then
      print(control, "with " .. input.pads() .. " pad")
      unseen[control] = nil
    end
  end
  if not next(unseen) then print("all seen") game.quit() end
end
"#;

fn assert_all_seen(output: &str) {
    for control in ["confirm", "right", "up", "left", "pad:right_trigger"] {
        assert!(output.contains(&format!("{control}\twith 1 pad")), "no {control} in:\n{output}");
    }
}

#[test]
fn an_f310_in_x_mode_presses_a_button_the_d_pad_a_stick_and_a_trigger() {
    let (south, right_trigger) = (0x130, 5);
    let sticks = [0, 1, 3, 4].map(|axis| (axis, -32768, 32767));
    let pad = Facts {
        name: "Logitech Gamepad F310",
        id: [3, 0x046d, 0xc21d, 0x4014],
        buttons: vec![south, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e],
        axes: [&sticks[..], &[(2, 0, 255), (right_trigger, 0, 255), (HAT_X, -1, 1), (HAT_Y, -1, 1)]].concat(),
    };
    let pushes = [
        (KEY, south, 1),
        (ABSOLUTE, HAT_X, 1),
        (ABSOLUTE, HAT_Y, -1),
        (ABSOLUTE, STICK_X, -30000),
        (ABSOLUTE, right_trigger, 255),
    ];
    assert_all_seen(&pad.play(&pushes.map(|(kind, code, value)| [(kind, code, value), (kind, code, 0)]).concat()));
}

#[test]
fn an_f310_in_d_mode_gives_the_same_actions() {
    // In this mode it is a joystick with twelve numbered buttons, and the triggers are two of them.
    let (south, right_trigger) = (0x121, 0x127);
    let sticks = [0, 1, 2, 5].map(|axis| (axis, 0, 255));
    let pad = Facts {
        name: "Logitech Logitech Dual Action",
        id: [3, 0x046d, 0xc216, 0x0111],
        buttons: (0x120..0x12c).collect(),
        axes: [&sticks[..], &[(HAT_X, -1, 1), (HAT_Y, -1, 1)]].concat(),
    };
    let pushes = [(KEY, south, 1), (ABSOLUTE, HAT_X, 1), (ABSOLUTE, HAT_Y, -1), (KEY, right_trigger, 1)];
    let mut moves = pushes.map(|(kind, code, value)| [(kind, code, value), (kind, code, 0)]).concat();
    moves.extend([(ABSOLUTE, STICK_X, 3), (ABSOLUTE, STICK_X, 128)]);
    assert_all_seen(&pad.play(&moves));
}

/// A pad like the SNES's, whose two axes are each pushed to their lower end and never to the other.
fn push_two_axes_low(mapping: &str, wanted: &str, unwanted: &str) {
    let source = format!(
        r#"local unseen = {{}}
        for name in ("{wanted}"):gmatch("%S+") do unseen["pad:" .. name] = true end
        function _update()
          for name in ("{unwanted}"):gmatch("%S+") do if input.held("pad:" .. name) then print("wrongly " .. name) end end
          for control in pairs(unseen) do if input.released(control) then unseen[control] = nil end end
          if not next(unseen) then print("all seen") game.quit() end
        end"#
    );
    let pad = Facts {
        name: "USB,2-axis 8-button gamepad",
        id: [3, 0x0583, 0x2060, 0x0110],
        buttons: (0x120..0x128).collect(),
        axes: vec![(0, 0, 255), (1, 0, 255)],
    };
    let moves =
        [(KEY, 0x121, 1), (KEY, 0x121, 0), (ABSOLUTE, 0, 0), (ABSOLUTE, 0, 128), (ABSOLUTE, 1, 0), (ABSOLUTE, 1, 128)];
    assert_eq!(pad.play_game(&source, mapping, &moves), "all seen\n");
}

#[test]
fn a_d_pad_that_the_database_makes_of_half_axes_goes_left_and_up() {
    push_two_axes_low("", "left up", "right down");
}

#[test]
fn a_mapping_can_invert_a_stick_and_split_an_axis_between_the_triggers() {
    let mapping = "03000000830500006020000010010000,Own,a:b1,righttrigger:-a0,lefttrigger:+a0,lefty:a1~";
    push_two_axes_low(mapping, "right_trigger left_stick_down", "left_trigger left_stick_up");
}
