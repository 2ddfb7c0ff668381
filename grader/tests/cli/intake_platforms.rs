//! Downloads from Moodle, Canvas and Gradescope, zipped and unpacked.

use crate::common::*;
use crate::intake_common::*;
use serde_json::{Value, json};

fn identity(results: &Value, id: &str) -> Value {
    let one = student(results, id);
    json!([one["name"], one["platform"], one["platform_id"], one["late"] == true])
}

#[test]
fn moodle_in_all_its_namings() {
    let packed = zip(&[("exercises/09_words/src/lib.rs", RIGHT)]);
    let results = grade_download(&[
        ("Ana Núñez_11_assignsubmission_file/09_words/src/lib.rs", RIGHT),
        ("Ana Núñez_11_assignsubmission_onlinetext/onlinetext.html", b"<p>Done</p>"),
        ("Ana Núñez_12_assignsubmission_file_/words.rs", HALF),
        ("Bo Lind_13_assignsubmission_file_my_work.zip", &packed),
        ("Cy Roe_14_assignsubmission_onlinetext_onlinetext.html", b"<p>Sorry</p>"),
        ("Default group_assignsubmission_file/lib.rs", RIGHT),
        ("Participant_15_assignsubmission_file/lib.rs", RIGHT),
        ("Team Heron-Di Oak_16_assignsubmission_file_/lib.rs", RIGHT),
        ("Team Heron_412_assignsubmission_file/lib.rs", RIGHT),
        ("sent by mail.zip", &packed),
    ]);
    assert_eq!(
        marks(&results),
        [
            "Ana Núñez_11=10",
            "Ana Núñez_12=5",
            "Bo Lind_13=10",
            "Cy Roe_14=null",
            "Default group=10",
            "Participant_15=10",
            "Team Heron-Di Oak_16=10",
            "Team Heron_412=10",
            "sent by mail=10"
        ]
    );
    assert_eq!(identity(&results, "Ana Núñez_12"), json!(["Ana Núñez", "moodle", "12", false]));
    assert_not_graded(&results, "Cy Roe_14", "onlinetext.html");
}

#[test]
fn a_moodle_student_who_hands_in_only_a_results_file_is_listed() {
    let results = grade_download(&[("Ana_11_assignsubmission_file/results.json", b"{}")]);
    assert_not_graded(&results, "Ana_11", "results.json");
}

#[test]
fn a_download_of_one_student_is_found_in_a_folder_of_its_own() {
    let dir = TestFolder::toy();
    dir.write("downloads/course.zip", zip(&[("Ana_11_assignsubmission_file/lib.rs", RIGHT)]));
    assert_eq!(marks(&dir.grade("downloads")), ["Ana_11=10"]);
    assert_eq!(marks(&dir.grade("downloads/course.zip")), ["Ana_11=10"]);
}

#[test]
fn canvas_with_late_anonymous_and_repeated_uploads() {
    let uuid = "0a1b2c3d-0000-4000-8000-0123456789ab";
    let results = grade_download(&[
        ("LATE_anon_w81Qd_9001_words.rs", RIGHT),
        ("anon_k3Zp9_9002_words.rs", HALF),
        ("lind_401_9003_lib.rs", b"mod sums; pub use sums::*;"),
        ("lind_401_9004_sums.rs", HALF),
        (&format!("lind_401_9005_sums-{uuid}.rs"), RIGHT),
        ("oak_402_9006_my_lab_2.tar.gz", &gzip(&tar(&[(LIB, RIGHT)]))),
        ("oak_402_9007_my_lab_2.tar-1.gz", &gzip(&tar(&[(LIB, HALF)]))),
        ("oñate_LATE_403_9008_words.rs", HALF),
        ("oñate_LATE_403_9009_words-2.rs", RIGHT),
        ("oñate_404_9010_first.rs", HALF),
        ("oñate_404_9011_second.rs", RIGHT),
        ("roe_405_text.html", b"<p>Sorry</p>"),
        ("team_b_LATE_406_link.html", b"<a>"),
    ]);
    assert_eq!(
        marks(&results).join(" "),
        "anon_k3Zp9=5 anon_w81Qd=10 lind_401=10 oak_402=5 oñate_403=10 oñate_404=null \
         roe_405=null team_b_406=null"
    );
    assert_eq!(identity(&results, "oñate_403"), json!(["oñate", "canvas", "403", true]));
    assert_eq!(identity(&results, "anon_w81Qd"), json!([null, "canvas", null, true]));
    assert_has(&student(&results, "oñate_403")["notes"], "words-2.rs, not words.rs, an earlier");
    assert_not_graded(&results, "oñate_404", "first.rs, second.rs");
    assert_not_graded(&results, "team_b_406", "link.html");
}

#[test]
fn a_number_ends_a_canvas_groups_name_or_starts_a_files() {
    let work = zip(&[(LIB, RIGHT)]);
    let ids = |names: &[&str]| {
        let files: Vec<_> = names.iter().map(|name| (*name, &work[..])).collect();
        marks(&grade_download(&files)).join(" ").replace("=10", "")
    };
    assert_eq!(
        ids(&[
            "a_12_40211_9917345_s.zip",
            "b_12_40388_9917350_s.zip",
            "c_40400_9917351_2027_s.zip"
        ]),
        "a_12_40211 b_12_40388 c_40400"
    );
    // A name with one reading shows how large this site's numbers are.
    assert_eq!(ids(&["a_2027_40211_9917345_s.zip", "b_7_9917350_s.zip"]), "a_2027_40211 b_7");
    assert_eq!(ids(&["a_401_9003_20270211_s.zip", "b_402_9004_s.zip"]), "a_401 b_402");
}

#[test]
fn dates_in_a_plain_folder_are_not_canvas_ids() {
    let work = zip(&[(LIB, RIGHT)]);
    let results = grade_download(&[("ana_2027_11_15.zip", &work), ("bo_2027_11_15.zip", &work)]);
    assert_eq!(marks(&results), ["ana_2027_11_15=10", "bo_2027_11_15=10"]);
}

const METADATA: &str = "\
---
submission_1:
  :submitters:
  - :name: Ana Núñez
    :sid: '0048211'
    :email: ana@example.edu
  - :name: 'Lind, Bo: Jr'
    :sid: 0071
  :created_at: &1 2027-02-12 02:03:41.120455000 Z
  :results:
    output: |
      submission_9:
        :submitters:
    binary: !binary |-
      /w==
  :history:
  - :created_at: *1
    :submitters:
    - :name: Somebody Else
...
submission_2:
  :submitters:
  - :name: Cy Roe
    :sid:
    :email: cy@example.edu
submission_3:
  :submitters:
  - :name: Di Oak
    :sid: 5
";

#[test]
fn gradescope_gives_each_member_of_a_group_a_submission() {
    let results = grade_download(&[
        ("assignment_7_export/submission_1/src/lib.rs", RIGHT),
        ("assignment_7_export/submission_2/words.rs", HALF),
        ("assignment_7_export/submission_4/words.rs", RIGHT),
        ("assignment_7_export/submission_metadata.yml", METADATA.as_bytes()),
    ]);
    assert_eq!(
        marks(&results),
        [
            "Ana Núñez_0048211=10",
            "Cy Roe_cy@example.edu=5",
            "Di Oak_5=null",
            "Lind, Bo: Jr_0071=10",
            "submission_4=10"
        ]
    );
    let ana = json!(["Ana Núñez", "gradescope", "0048211", false]);
    assert_eq!(identity(&results, "Ana Núñez_0048211"), ana);
    assert_not_graded(&results, "Di Oak_5", "no folder submission_3");
    assert_has(&student(&results, "submission_4")["notes"], "does not name this folder");
}

#[test]
fn damaged_gradescope_metadata_loses_no_work() {
    let results = grade_download(&[
        ("submission_1/lib.rs", RIGHT),
        ("submission_metadata.yml", b"submission_1: [unclosed"),
    ]);
    assert_eq!(marks(&results), ["submission_1=10"]);
    assert_has(&student(&results, "submission_1")["notes"], "submission_metadata.yml");
}
