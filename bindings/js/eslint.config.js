import playground from "../../web/eslint.config.js";

export default [...playground, { ignores: ["tests"] }];
