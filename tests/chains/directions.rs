//! Counts as R and pandas write them are read in the direction that their headings give, or get a note.

use crate::{counts, parse, spelt};

const FORWARDS: &str = "5/8 3/8; 1/7 6/7";

fn steps(header: &str) -> String {
    format!("{header}\na,a,5\na,b,3\nb,a,1\nb,b,6")
}

#[test]
fn steps_lead_from_the_earlier_heading_to_the_later() {
    for (earlier, later) in [
        ("previous", "current"),
        ("prev_state", "current_state"),
        ("last", "cur"),
        ("initial", "current"),
        ("lag_state", "state"),
        ("state_lag1", "state"),
        ("state_lag2", "state_lag1"),
        ("lag2", "lag1"),
        ("lagged_state", "state"),
        ("current", "next"),
        ("yesterday", "today"),
        ("start", "end"),
        ("prior_rating", "rating"),
        ("last_month_state", "state"),
        ("initial_state", "final_state"),
        ("first_state", "last_state"),
        ("last_game_state", "game_state"),
    ] {
        for file in [
            steps(&format!("{earlier},{later},count")),
            format!("{later},{earlier},count\na,a,5\nb,a,3\na,b,1\nb,b,6"),
            format!("{later} a b\n{earlier}\na 5 3\nb 1 6"),
            format!("{earlier} a b\n{later}\na 5 1\nb 3 6"),
            format!("  {later}\n{earlier} a b\na 5 3\nb 1 6"),
        ] {
            let chain = parse(&file, &counts());
            assert_eq!((spelt(&chain).as_str(), chain.notes().len()), (FORWARDS, 0), "{file}");
        }
    }
}

#[test]
fn a_direction_that_is_only_hinted_at_gets_a_note() {
    for file in [
        "  previous\ncurrent a b\na 5 3\nb 1 6",
        "  from\n  a b\na 5 3\nb 1 6",
        "  cur\nnx a b\na 5 3\nb 1 6",
        ",Last a,Last b\nx a,5,3\nx b,1,6",
        "Before\nstate,a,b\na,5,3\nb,1,6",
        r#"{"a": {"a": 5, "b": 3}, "b": {"a": 1, "b": 6}}"#,
    ] {
        let chain = parse(file, &counts());
        assert_eq!(spelt(&chain), FORWARDS, "{file}");
        assert!(chain.notes().concat().contains("‹transpose›"), "{file}");
    }
}

#[test]
fn frames_and_tables_of_counts_have_only_their_own_states() {
    for file in [
        &steps("from,to,0"),
        &steps("x,y,0"),
        ",from,to,0\n0,0,0,5\n1,0,1,3\n2,1,0,1\n3,1,1,6",
        "from,to,Freq\na,a,5\nb,a,1\nSum,a,6\na,b,3\nb,b,6\nSum,b,9\na,Sum,8\nb,Sum,7\nSum,Sum,15",
        "from,to,n\na,a,5\na,b,3\na,Total,8\nb,a,1\nb,b,6\nb,Total,7\nTotal,Total,15",
        "from,to,n\nAll,a,6\nAll,b,9\na,All,8\na,a,5\na,b,3\nb,All,7\nb,a,1\nb,b,6",
        ",from,a,b,All\n0,a,5,3,8\n1,b,1,6,7\n2,All,6,9,15",
        r#"{"a": {"a": 5, "b": 3, "All": 8}, "b": {"a": 1, "b": 6, "All": 7}, "All": {"a": 6, "b": 9, "All": 15}}"#,
        "from,a,b,All,Remarks\na,5,3,8,fine\nb,1,6,7,odd\nAll,6,9,15,checked",
        ",Prior a,Prior b\na,5,1\nb,3,6",
        "start_date,end_date,prior_rating,new_rating,n\n1,2,a,a,5\n1,2,a,b,3\n1,2,b,a,1\n1,2,b,b,6",
        r#"{"state": [0, 0, 1, 1], "next_state": [0, 1, 0, 1], "count": [5, 3, 1, 6], "id": [1, 2, 3, 4]}"#,
        r#"{"prev": ["a", "a", "b", "b"], "next": ["a", "b", "a", "b"], "n": [5, 3, 1, 6], "id": [1, 2, 3, 4]}"#,
        "  next_state\nstate 1 2\n1 5 3\n2 1 6",
        "  from\nto a\na 5\nb 3\n  from\nto b\na 1\nb 6",
        ",start,end\n1,5,3\n2,1,6",
        r#"{"columns": ["x", "y", "n"], "index": [0, 1, 2, 3], "data": [["a","a",5], ["a","b",3], ["b","a",1], ["b","b",6]]}"#,
        r#"{"columns": ["to", "from", "n"], "index": [0, 1, 2, 3], "data": [[0,0,5], [1,0,3], [0,1,1], [1,1,6]]}"#,
        r#"{"from": [0, 0, 1, 1], "to": [0, 1, 0, 1], "count": [5, 3, 1, 6]}"#,
        r#"{"from": {"0":0,"1":0,"2":1,"3":1}, "to": {"1":1,"0":0,"2":0,"3":1}, "n": {"0":5,"1":3,"2":1,"3":6}}"#,
        r#"{"0": {"from":0,"to":0,"n":5}, "1": {"from":0,"to":1,"n":3}, "2": {"from":1,"to":0,"n":1}, "3": {"from":1,"to":1,"n":6}}"#,
    ] {
        assert_eq!(spelt(&parse(file, &counts())), FORWARDS, "{file}");
    }
    assert_eq!(spelt(&parse("from,to,n\na,a,5\na,all,3\nall,a,1\nall,all,6", &counts())), FORWARDS);
}

#[test]
fn a_column_that_may_be_no_weight_gets_a_note() {
    let notes = |heading: &str| parse(&(steps(&format!("from,to,{heading}")) + "\na,b,2"), &counts()).notes().concat();
    assert!(notes("player").contains("'player' was taken for the steps' weights"));
    assert!(!notes("count").contains("weights"));
}

#[test]
fn a_choice_that_the_names_leave_open_gets_a_note() {
    for (file, words) in [
        (steps("now,last,count").as_str(), "if the steps lead from 'last' to 'now'"),
        ("start_level,prior_level,new_level,n\n1,1,2,5\n2,2,1,3", "if 'prior_level' is where the steps begin or end"),
        ("first_seen,level,next_level,n\n1,1,2,5\n2,2,1,3", "if 'level' is where the steps begin or end"),
        ("start_date,status,next,n\nMay,a,b,5\nJune,b,a,3", "if 'status' is where the steps begin or end"),
        ("old_fee,new_fee,old_plan,new_plan,n\n1,2,a,b,3\n2,1,b,a,4", "lead from 'old_plan' to 'new_plan'"),
        ("from_day,to_day,from_job,to_job,n\n1,2,a,b,3\n2,3,b,a,4", "lead from 'from_job' to 'to_job'"),
        (&steps("last_status,previous_state,count"), "lead from 'previous_state' to 'last_status'"),
        (&(steps("from,to,n") + "\nb,Total,7"), "'Total' was read as a state"),
        ("a,b,All\n5,3,8\n1,6,7\n6,9,15", "'All' was read as a state"),
        (r#"{"prev": [1, 1, 2], "next": [1, 2, 1], "n": [5, 3, 2]}"#, "‹layout=edges›"),
    ] {
        assert!(parse(file, &counts()).notes().concat().contains(words), "{file}");
    }
    assert!(parse("source,target,n,start_date\na,b,1,May\nb,a,1,June", &counts()).notes().is_empty());
}

#[test]
fn words_of_time_and_of_totals_may_be_only_names() {
    for file in [
        &steps("first_state,last_state,count"),
        &steps("father,first_job,count"),
        &steps("last_year,start_of_year,count"),
        "last_name,start_station,destination,n\nx,a,a,5\nx,a,b,3\ny,b,a,1\ny,b,b,6",
        "last_state a b\nfirst_state\na 5 3\nb 1 6",
        "state,next_state,prior,count\na,a,1,5\na,b,1,3\nb,a,1,1\nb,b,1,6",
        "lag,start,end,count\n1,a,a,5\n1,a,b,3\n1,b,a,1\n1,b,b,6",
        "  start old\nstate\nstart 5 3\nold 1 6",
        "Current,1 to 29\n5,3\n1,6",
        r#"{"Current": [5, 3], "1 to 29": [1, 6]}"#,
        r#"{"columns": ["start", "to do"], "index": ["start", "to do"], "data": [[5, 3], [1, 6]]}"#,
    ] {
        assert_eq!(spelt(&parse(file, &counts())), FORWARDS, "{file}");
    }
    let rows = "[[5, 3, 2], [1, 6, 3], [1, 1, 2]]";
    for file in [
        r#"{"new": [5, 3, 2], "old": [1, 6, 3], "w": [1, 1, 2]}"#,
        r#"{"new": [5, 3, 2], "current": [1, 6, 3], "high_value": [1, 1, 2]}"#,
        &format!(r#"{{"columns": ["new", "old", "w"], "index": ["new", "old", "w"], "data": {rows}}}"#),
    ] {
        assert_eq!(spelt(&parse(file, &counts())), "1/2 3/10 1/5; 1/10 3/5 3/10; 1/4 1/4 1/2", "{file}");
    }
    let halved = parse("from,to,count\nnone,none,8\nnone,some,2\nsome,none,3\nsome,all,3", &counts());
    assert_eq!(spelt(&halved), "4/5 1/5 0; 1/2 0 1/2; 0 0 1");
}

#[test]
fn a_chance_of_one_half_is_no_total() {
    for file in [
        "from,a,b,quit\na,.25,.25,.5\nb,.1,.4,.5",
        ",from,a,b,quit\n0,a,25%,25%,50%\n1,b,10%,40%,50%",
        r#"{"a": {"a": 0.25, "b": 0.25, "all": 0.5}, "b": {"a": 0.1, "b": 0.4, "all": 0.5}, "all": {"all": 1}}"#,
    ] {
        assert_eq!(spelt(&parse(file, &counts())), "1/4 1/4 1/2; 1/10 2/5 1/2; 0 0 1", "{file}");
    }
}

#[test]
fn a_column_is_no_total_where_a_row_leaves_it_blank() {
    let chain = parse("from,a,b,quit\na,3,3,-\nb,1,1,2", &counts());
    assert_eq!(spelt(&chain), "1/2 1/2 0; 1/4 1/4 1/2; 0 0 1");
}
