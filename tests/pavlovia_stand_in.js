// Stands in for Pavlovia's jspsych-7-pavlovia-2022.1.1.js, with the behaviour of its published source that the
// task relies on or has to survive:
// - it needs the global jsPsychModule, and its `info` has neither `version` nor `data`;
// - `trial` is async, and also calls finishTrial, whether or not the command failed;
// - a failure goes to errorCallback, and nowhere else;
// - "init" adds a beforeunload prompt that "finish" fails to remove.
var jsPsychPavlovia = (({ ParameterType }) =>
  class {
    static info = {
      name: "pavlovia",
      parameters: {
        command: { type: ParameterType.STRING, default: "init" },
        participantId: { type: ParameterType.STRING, default: "PARTICIPANT" },
        errorCallback: { type: ParameterType.FUNCTION, default: console.error },
        dataFilter: { type: ParameterType.FUNCTION, default: (data) => data },
      },
    };

    constructor(jsPsych) {
      this.jsPsych = jsPsych;
    }

    async trial(display, { command, participantId, errorCallback, dataFilter }) {
      const post = async (address, body) => {
        const reply = await (await fetch(address, { method: "POST", body })).json();
        if (reply.error) throw reply;
      };
      try {
        if (command === "init") {
          await post("sessions");
          window.addEventListener("beforeunload", (event) => event.preventDefault());
        } else {
          const data = dataFilter(this.jsPsych.data.get().csv());
          this.jsPsych.getDisplayElement().textContent = "Uploading";
          await post(`results?participant=${participantId}`, data);
          await post("close");
        }
      } catch (error) {
        errorCallback(error);
      }
      this.jsPsych.finishTrial();
    }
  })(jsPsychModule);
