import "./before-theme.js";
