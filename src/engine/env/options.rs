/// How a game is made into an environment. What is `None` follows from the packs.
#[derive(Clone, Debug)]
pub struct EnvOptions {
    /// Who the agents are: `player`, teams, tags and the names of kinds. With none, they are the actors of the game's
    /// sides, or else the player and all that have a brain.
    pub agents: Vec<String>,
    /// Whether there is one agent only: the first that is selected. With no `agents`, that is the player if there is one.
    pub is_single: bool,
    /// Whether actors that appear during an episode become agents too. If not, they keep their brains.
    pub births: bool,
    /// The actions, each as words: a name, any fixed arguments, and then what to pick, as in `cast fire actor`. The picks
    /// are `direction`, `cell`, `actor`, `thing`, `item` and `heading`. Action 0 is always to wait.
    pub actions: Option<Vec<String>>,
    /// The [parts](super::ObservationPart) of an observation, by name.
    pub observe: Option<Vec<String>>,
    /// How many cells the grid reaches from the agent.
    pub radius: Option<u32>,
    /// How many things in sight, carried items and options an agent is shown, and can pick from.
    pub slots: usize,
    /// The stats that have columns.
    pub stats: Option<Vec<String>>,
    /// The amounts that are observed.
    pub fields: Option<Vec<String>>,
    /// What a reward adds up, each with its weight: `outcome`, the change in a metric, or the change in one of the agent's
    /// own stats, written as `me.hp`.
    pub reward: Vec<(String, f64)>,
    /// What outcomes are worth to every agent, in place of the usual 1 for a win and -1 for a loss.
    pub outcomes: Vec<(String, f64)>,
    /// The steps after which an episode is truncated.
    pub max_steps: u64,
    /// Whether a script's mistake fails the step in which it happens. If not, it is only a warning.
    pub is_strict: bool,
}

impl Default for EnvOptions {
    fn default() -> EnvOptions {
        EnvOptions {
            agents: vec![],
            is_single: false,
            births: true,
            actions: None,
            observe: None,
            radius: None,
            slots: 20,
            stats: None,
            fields: None,
            reward: vec![("outcome".into(), 1.0)],
            outcomes: vec![],
            max_steps: 10_000,
            is_strict: true,
        }
    }
}
